// The shapes of render/preview/painter.cpp, in pixels.
import {theme} from "./dom.js";

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */

/** @type {(color: string, opacity: number) => string} */
export const faded = (color, opacity) =>
  color + Math.round(opacity * 255).toString(16).padStart(2, "0");

/** @type {(from: string, to: string, share: number) => string} */
export function mixed(from, to, share) {
  const channels = [1, 3, 5].map((at) => {
    const [start, end] = [from, to].map((color) => parseInt(color.slice(at, at + 2), 16));
    return Math.round(start + (end - start) * share).toString(16).padStart(2, "0");
  });
  return `#${channels.join("")}`;
}

/** @type {(pen: Pen, x: number, y: number, radius: number, color: Pen["fillStyle"]) => void} */
export function disc(pen, x, y, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
  pen.fill();
}

/**
 * @type {(pen: Pen, x: number, y: number, radius: number, width: number, color: string) => void}
 */
export function ring(pen, x, y, radius, width, color) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {number[]} points x and y in turn.
 * @param {number} width
 * @param {string} color
 */
export function line(pen, points, width, color) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.lineCap = "round";
  pen.beginPath();
  for (let at = 0; at < points.length; at += 2) pen.lineTo(points[at], points[at + 1]);
  pen.stroke();
}

export const NEEDLE = [[2.2, 0], [1.5, 0.36], [0.7, 0.6], [0, 0.66], [-0.7, 0.6], [-1.5, 0.36],
  [-2.2, 0], [-1.5, -0.36], [-0.7, -0.6], [0, -0.66], [0.7, -0.6], [1.5, -0.36]];
export const DART = [[1, 0], [-0.8, 0.72], [-0.42, 0], [-0.8, -0.72]];

/**
 * @type {(pen: Pen, corners: number[][], x: number, y: number, angle: number, size: number,
 *         color: string) => void}
 */
export function polygon(pen, corners, x, y, angle, size, color) {
  const cos = Math.cos(angle) * size;
  const sin = Math.sin(angle) * size;
  pen.fillStyle = color;
  pen.beginPath();
  for (const {0: u, 1: v} of corners) pen.lineTo(x + u * cos - v * sin, y + u * sin + v * cos);
  pen.fill();
}

/**
 * How far the light round a bullet reaches.
 * @type {(radius: number, markerScale: number) => number}
 */
export const glowRadius = (radius, markerScale) => radius + Math.min(radius * 1.2, 6 * markerScale);

/**
 * A bullet in its glow. A needle is left for the caller to turn and draw.
 * @type {(pen: Pen, shape: string, x: number, y: number, radius: number, markerScale: number,
 *         color: string) => void}
 */
export function bullet(pen, shape, x, y, radius, markerScale, color) {
  const reach = glowRadius(radius, markerScale);
  const glow = pen.createRadialGradient(x, y, 0, x, y, reach);
  for (let out = 0; out <= 1; out += 0.125)
    glow.addColorStop(out, faded(color, (shape === "round" ? 0.4 : 0.2) * (1 - out * out) ** 2));
  disc(pen, x, y, reach, glow);
  if (shape === "ring") {
    const width = Math.max(1, radius * 0.38);
    ring(pen, x, y, radius - width / 2, width, color);
  } else if (shape === "round") {
    // A pale rim keeps bullets apart where they overlap.
    const rim = radius < 2.5 ? 0 : 0.5 + radius * 0.09;
    if (rim > 0) disc(pen, x, y, radius, mixed(color, theme.text, 0.55));
    disc(pen, x, y, radius - rim, color);
  }
}

/** @type {(pen: Pen, points: number[], radius: number, color: string) => void} */
export function laser(pen, points, radius, color) {
  line(pen, points, 4 * radius, faded(color, 0.15));
  line(pen, points, 2 * radius, color);
  line(pen, points, 0.8 * radius, mixed(color, theme.text, 0.8));
}

/** @type {(pen: Pen, x: number, y: number, radius: number, size: number, color: string) => void} */
export function enemy(pen, x, y, radius, size, color) {
  radius = Math.max(radius, 3 * size);
  disc(pen, x, y, radius, faded(mixed(theme.ground, color, 0.24), 0.92));
  ring(pen, x, y, radius - 0.75 * size, 1.5 * size, color);
  if (radius > 13 * size) ring(pen, x, y, radius * 0.62, size, faded(color, 0.35));
}

/**
 * The hitbox at its true size, inside a sight that makes it easy to find.
 * @type {(pen: Pen, x: number, y: number, radius: number, size: number) => void}
 */
export function hitbox(pen, x, y, radius, size) {
  const [inner, outer] = [radius + 5 * size, radius + 8 * size];
  ring(pen, x, y, inner, 1.25 * size, theme.player);
  for (const [u, v] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
    line(pen, [x + u * inner, y + v * inner, x + u * outer, y + v * outer], 1.25 * size,
      theme.player);
  }
  disc(pen, x, y, radius + size, theme.ground);
  disc(pen, x, y, radius, theme.text);
}
