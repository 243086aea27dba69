#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>
#include <stdio.h>

static void PrintPickLine(const char* key, const float* numbers, int count) {
    printf("raypick: %s", key);
    for (int i = 0; i < count; ++i)
        printf(" %.9g", numbers[i]);
    printf("\n");
}

// picture: where the 3D view is drawn in the window; usually 0, 0, GetScreenWidth(), GetScreenHeight().
// mouse: GetMousePosition(), as it is.
static void PrintPick(Camera3D camera, Rectangle picture, Vector2 mouse, Ray ray) {
    const double aspect = picture.width / picture.height, top = camera.fovy / 2;
    const double from = RL_CULL_DISTANCE_NEAR, to = RL_CULL_DISTANCE_FAR;
    const Matrix projection = camera.projection == CAMERA_PERSPECTIVE
                                  ? MatrixPerspective(camera.fovy * DEG2RAD, aspect, from, to)
                                  : MatrixOrtho(-top * aspect, top * aspect, -top, top, from, to);
    const float16 view = MatrixToFloatV(GetCameraMatrix(camera)), lens = MatrixToFloatV(projection);
    const float window[] = {(float)GetScreenWidth(), (float)GetScreenHeight()};
    const float framebuffer[] = {(float)GetRenderWidth(), (float)GetRenderHeight()};
    PrintPickLine("view", view.v, 16);
    PrintPickLine("projection", lens.v, 16);
    PrintPickLine("viewport", &picture.x, 4);
    PrintPickLine("window_size", window, 2);
    PrintPickLine("framebuffer_size", framebuffer, 2);
    PrintPickLine("cursor", &mouse.x, 2);
    PrintPickLine("origin", &ray.position.x, 3);
    PrintPickLine("direction", &ray.direction.x, 3);
    printf("raypick: engine raylib\n");
    fflush(stdout);
}
