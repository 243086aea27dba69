#include <raypick/raypick.h>

#include <stdio.h>
#include <stdlib.h>

static void check(raypick_status status) {
    if (status != RAYPICK_OK) {
        fprintf(stderr, "raypick: %s\n", raypick_error_message());
        exit(1);
    }
}

int main(void) {
    const float positions[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const raypick_mesh_desc desc = {.struct_size = sizeof desc,
                                    .positions = {.data = positions, .type = RAYPICK_FLOAT32},
                                    .vertex_count = 4,
                                    .indices = {.data = indices, .type = RAYPICK_UINT16},
                                    .index_count = 6};
    raypick_mesh* mesh = NULL;
    raypick_scene* scene = NULL;
    raypick_object square = 0;
    check(raypick_mesh_create(&desc, &mesh));
    check(raypick_scene_create(&scene));
    check(raypick_scene_add(scene, mesh, NULL, 4711, &square));
    raypick_mesh_destroy(mesh); /* The scene keeps what it needs. */

    /* The eye is at z = 5, and sees 90 degrees. */
    const raypick_view view = {.struct_size = sizeof view,
                               .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1},
                               .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0},
                               .width = 400,
                               .height = 400};
    raypick_hit hit = {.struct_size = sizeof hit};
    check(raypick_pick(scene, &view, 220, 200, NULL, &hit));
    if (hit.object)
        printf("hit %d at x = %g\n", (int)hit.tag, hit.point[0]);

    raypick_explanation why = {.struct_size = sizeof why};
    check(raypick_explain_pick(scene, &view, 243, 200, square, NULL, &why));
    printf("%s\n", why.text);
    raypick_scene_destroy(scene);
    return 0;
}
