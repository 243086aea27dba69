using System.Globalization;
using System.Linq;
using UnityEngine;

public static class Raypick
{
    // mouse: Input.mousePosition or Mouse.current.position.ReadValue(), as it is.
    // picture: for a camera that renders to a texture, where that is shown, in pixels from the bottom left.
    public static void PrintPick(Camera camera, Vector2 mouse, Ray ray, Rect? picture = null)
    {
        if (camera.targetTexture != null && picture == null)
        {
            Debug.LogError("PrintPick: this camera renders to a texture, so pass the Rect that shows it.");
            return;
        }
        Rect rect = picture ?? camera.pixelRect;
        Debug.Log(Line("view", Numbers(camera.worldToCameraMatrix))
            + Line("projection", Numbers(camera.projectionMatrix))
            + Line("viewport", rect.x, Screen.height - rect.yMax, rect.width, rect.height)
            + Line("cursor", mouse.x, Screen.height - mouse.y)
            + Line("origin", ray.origin.x, ray.origin.y, ray.origin.z)
            + Line("direction", ray.direction.x, ray.direction.y, ray.direction.z)
            + "raypick: engine unity");
    }

    static float[] Numbers(Matrix4x4 matrix) => Enumerable.Range(0, 16).Select(i => matrix[i]).ToArray();

    static string Line(string key, params float[] numbers) => "raypick: " + key + " "
        + string.Join(" ", numbers.Select(n => n.ToString("G9", CultureInfo.InvariantCulture))) + "\n";
}
