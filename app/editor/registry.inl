// Every lesson and tool, in the order in which they are offered. Each names a class in a header of
// editor/lessons or editor/tools, and has a `panel` function in panels/lessons or panels/tools.

RAYPICK_MODE(PlaneLesson)
RAYPICK_MODE(SphereLesson)
RAYPICK_MODE(CameraLesson)
RAYPICK_MODE(TriangleLesson)
RAYPICK_MODE(BoxLesson)
RAYPICK_MODE(TransformLesson)
RAYPICK_MODE(BvhLesson)

RAYPICK_MODE(PickTool)
RAYPICK_MODE(MoveTool)
RAYPICK_MODE(RotateTool)
RAYPICK_MODE(ScaleTool)
RAYPICK_MODE(MeasureTool)
RAYPICK_MODE(BrushTool)
RAYPICK_MODE(MistakesTool)
