// Draws the bullets that SortieWorld.pack_bullets has put in `texels`: an instance for each texel.
// A kind has its sprite, or else its table's colour and shape, or else that colour on a texture.
shader_type canvas_item;

const int RING = 2;
const int BEAM = 3;

// (x, y, degrees, look), as sortie_texel in sortie.h.
uniform highp sampler2D texels : filter_nearest;
// A row for each kind, as bullet_art.gd writes it.
uniform highp sampler2D kinds : filter_nearest;
uniform bool has_atlas;
uniform bool y_up;

varying flat vec4 tint;
varying flat int shape;
varying flat int is_sprite;
varying vec2 from_centre;
varying vec4 own_color;

vec4 texel_at(int index) {
	int width = textureSize(texels, 0).x;
	return texelFetch(texels, ivec2(index % width, index / width), 0);
}

vec2 unit_at(float degrees_turned) {
	float angle = radians(mod(degrees_turned, 360.0));
	return vec2(cos(angle), sin(angle));
}

void vertex() {
	vec4 bullet = texel_at(INSTANCE_ID);
	int look = int(bullet.w);
	int kind_count = textureSize(kinds, 0).y;
	int kind = (look / 4) % kind_count;
	vec4 body = texelFetch(kinds, ivec2(1, kind), 0);
	vec4 region = texelFetch(kinds, ivec2(2, kind), 0);
	vec4 motion = texelFetch(kinds, ivec2(3, kind), 0);
	tint = texelFetch(kinds, ivec2(0, kind), 0);
	shape = int(tint.a);
	tint.a = (look & 1) != 0 ? 0.3 : 1.0;
	is_sprite = region.z > 0.0 ? 1 : 0;
	from_centre = UV * 2.0 - 1.0;
	own_color = COLOR;

	vec2 ahead = unit_at(bullet.z);
	if ((look & 2) != 0) {
		// A piece of a tail shares its far edge with the next piece, but not round a bounce.
		vec4 next = texel_at(INSTANCE_ID + 1);
		bool is_far = UV.x > 0.5;
		if (is_far && (int(next.w) & 2) != 0 && dot(unit_at(next.z), ahead) > 0.7) {
			ahead = unit_at(next.z);
		}
		VERTEX = (is_far ? next.xy : bullet.xy) + vec2(-ahead.y, ahead.x) * VERTEX.y * body.w;
		shape = BEAM;
		is_sprite = -1;
	} else {
		ahead = motion.z > 0.5 ? ahead : vec2(1.0, 0.0);
		vec2 corner = VERTEX * body.xy + vec2(body.z, 0.0);
		VERTEX = bullet.xy + ahead * corner.x + vec2(-ahead.y, ahead.x) * corner.y;
	}
	if (is_sprite == 1) {
		int frame = (look / 4 / kind_count / int(motion.y)) % int(motion.x);
		vec2 within = vec2(UV.x + float(frame), y_up ? 1.0 - UV.y : UV.y);
		UV = region.xy + within * region.zw;
	}
}

void fragment() {
	float reach = shape == BEAM ? abs(from_centre.y) : length(from_centre);
	float edge = fwidth(reach);
	float cover = 1.0 - smoothstep(1.0 - edge, 1.0, reach);
	if (shape == RING) {
		cover *= smoothstep(0.6 - edge, 0.6, reach);
	}
	// Godot's stand-in for no texture is a few pixels wide.
	bool has_texture = TEXTURE_PIXEL_SIZE.x < 0.25 && !has_atlas;
	if (is_sprite == 1) {
		COLOR.a *= tint.a;
	} else if (is_sprite == 0 && has_texture) {
		COLOR *= tint;
	} else {
		COLOR = own_color * vec4(mix(vec3(1.0), tint.rgb, smoothstep(0.0, 0.6, reach)), tint.a * cover);
	}
}
