// Follows common.glsl. It holds what instance.vert passes to the fragment shader of each pass, and what all passes
// agree on. VARYING is `out` in the vertex stage and `in` in the fragment stage.

#ifdef INSTANCE
VARYING vec3 v_offset;
VARYING vec3 v_normal;
flat VARYING vec4 v_color;
flat VARYING uvec2 v_id; // The instance and the triangle.
flat VARYING uint v_flags;
#ifdef UNINDEXED
VARYING vec3 v_barycentric;
#endif
#ifdef BILLBOARD
VARYING vec2 v_from_middle; // in pixels, with y up
flat VARYING vec2 v_half_size;
flat VARYING float v_depth;
#endif

// As in app/render/scene/instances.hpp.
const uint mirrored = 1u;
const uint double_sided = 2u;
const uint own_color = 4u;

bool has(uint flag) {
    return (v_flags & flag) != 0u;
}

// A billboard has one depth, with no rounding from pixel to pixel, so that two at the same depth do not z-fight.
float surface_depth() {
#ifdef BILLBOARD
    return v_depth;
#else
    return depth_of(v_offset);
#endif
}

// Whether a triangle that runs this way on the screen shows its front.
bool is_front(bool counter_clockwise) {
#ifdef BILLBOARD
    return true;
#else
    return counter_clockwise == (has(mirrored) == (frame.handedness < 0.0));
#endif
}

#ifdef MATERIAL
VARYING vec2 v_uv;
VARYING vec2 v_opacity_uv;
VARYING vec4 v_vertex_color;

uniform sampler2D base_image;
uniform bool textured;
uniform bool has_own_opacity; // It takes the place of the alphas of the base image and the vertices.
uniform sampler2D opacity_image;
uniform bool has_opacity_image;
uniform vec4 base_color;
uniform float alpha_cutoff;
uniform bool blended;
uniform float least_blended_alpha; // The lit pass draws what is all but opaque first, so that it leaves a depth.

// As for a ray, the image is read at full size. Its mipmaps would thin a leaf out with distance.
float material_alpha() {
    if (has_own_opacity)
        return base_color.a * (has_opacity_image ? textureLod(opacity_image, v_opacity_uv, 0.0).a : 1.0);
    return base_color.a * v_vertex_color.a * (textured ? textureLod(base_image, v_uv, 0.0).a : 1.0);
}
#endif

// It takes derivatives, so it must come before any discard.
vec4 surface_color() {
#ifdef MATERIAL
    vec3 color = base_color.rgb * v_vertex_color.rgb * (textured ? texture(base_image, v_uv).rgb : vec3(1.0));
    return vec4(has(own_color) ? v_color.rgb : color, v_color.a * (blended ? min(material_alpha(), 1.0) : 1.0));
#else
    return v_color;
#endif
}

// A discard slows the depth test, so only the batches that need one have it.
bool is_discarded() {
#if defined(MATERIAL) && defined(CUT_OUT)
    if (material_alpha() < max(alpha_cutoff, blended ? least_blended_alpha : 0.0))
        return true;
#endif
#ifdef CLIPPED
    return is_clipped(v_offset); // WebGL2 has no clip distances.
#else
    return false;
#endif
}
#endif
