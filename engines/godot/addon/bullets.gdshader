// Draws each bullet in its table's colour and shape. With a texture, it tints that instead.
// INSTANCE_CUSTOM is (kind, shape, harmless, 0). Shapes are round 0, needle 1, ring 2 and laser 3.
shader_type canvas_item;

uniform sampler2D palette : filter_nearest;

varying flat vec4 tint;
varying flat int shape;

void vertex() {
	tint = texelFetch(palette, ivec2(int(INSTANCE_CUSTOM.x + 0.5), 0), 0);
	tint.a = INSTANCE_CUSTOM.z > 0.5 ? 0.3 : 1.0;
	shape = int(INSTANCE_CUSTOM.y + 0.5);
}

void fragment() {
	vec2 from_centre = UV * 2.0 - 1.0;
	float reach = shape == 3 ? abs(from_centre.y) : length(from_centre);
	float edge = fwidth(reach);
	float cover = 1.0 - smoothstep(1.0 - edge, 1.0, reach);
	if (shape == 2) {
		cover *= smoothstep(0.6 - edge, 0.6, reach);
	}
	vec3 lit = mix(vec3(1.0), tint.rgb, smoothstep(0.0, 0.6, reach));
	// Godot's stand-in for no texture is a few pixels wide.
	bool has_texture = TEXTURE_PIXEL_SIZE.x < 0.25;
	COLOR *= has_texture ? tint : vec4(lit, tint.a * cover);
}
