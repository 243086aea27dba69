#include "diagnose/wording/next_checks.hpp"

namespace raypick::detail {

std::vector<std::string> next_checks_for(GameEngine engine) {
    switch (engine) {
    case GameEngine::three:
        return {
            ("Ask why, which makes the checks below on your live scene. Import it from raypick/three/why, "
             "and log why({ raycaster, objects, camera, renderer, event }).text where you raycast. With "
             "nothing installed, paste the line from the top of raypick's diagnose.html into the console."),
            ("Is the object in the array that intersectObjects gets, once it has loaded, with recursive "
             "left true? For a model, hit.object is a child mesh, so walk up its parents."),
            ("Does something else come first? Log every hit. Invisible objects and helpers are hit too, and "
             "so are lines and points within their threshold in raycaster.params, which starts at 1 unit."),
            "Are the camera and the ray that you printed the ones that you render with and cast?",
            ("Has the object moved since it was last rendered, or is it outside the scene? Call "
             "object.updateWorldMatrix(true, true)."),
            ("Have its vertices, instances or bones moved? Call computeBoundingSphere() and "
             "computeBoundingBox() on the geometry, InstancedMesh or SkinnedMesh. What a shader moves is "
             "hit where it was."),
            ("Does the ray meet a back face? That is hit only with material.side = THREE.DoubleSide or "
             "BackSide."),
            "Do raycaster.layers, raycaster.near or raycaster.far leave it out?",
            ("Do some clicks print nothing? Another element may lie over the canvas. Give it pointer-events: "
             "none.")};
    case GameEngine::unity:
        return {
            ("Does the object have an enabled Collider that fits what is drawn? Physics.Raycast ignores "
             "renderers and Collider2D; for 2D, use Physics2D.GetRayIntersection."),
            ("Is the mask made with LayerMask.GetMask, and passed after maxDistance, not in its place? Is "
             "maxDistance long enough, and the object off the Ignore Raycast layer?"),
            ("Does something else come first, such as a trigger or the player? Log hit.collider.name. It may "
             "also be a child of the object."),
            ("Has the object moved since the last physics step? Call Physics.SyncTransforms(). A "
             "MeshCollider follows neither skinning nor an edited mesh until sharedMesh is set again."),
            "Does the ray start inside the collider, or meet a MeshCollider's back face? Neither is hit.",
            "Is the click meant for the UI? Ask EventSystem.current.IsPointerOverGameObject()."};
    case GameEngine::godot:
        return {("Does the object have a body with an enabled collision shape? intersect_ray ignores meshes, "
                 "and ignores areas unless collide_with_areas is set."),
                ("Does the query end at origin + direction * length, far enough away and in world space? A "
                 "RayCast node's target is local, and needs force_raycast_update()."),
                "Does the query's collision_mask, which is a set of bits, hold the body's layer?",
                "Does something else come first, such as the player? Log result.collider, and use exclude.",
                "Has the body moved since the last physics step? Query in _physics_process.",
                "Is the camera in a sub-viewport? Then the cursor that you printed must be relative to it.",
                "Do some clicks print nothing? A Control may take them. Set its mouse_filter to Ignore."};
    case GameEngine::raylib:
        return {
            ("Do you test the shape where you draw it? The position and scale given to DrawModel are not in "
             "model.transform, so add them to the bounding box or to the matrix of GetRayCollisionMesh."),
            "Do you test every mesh of the model, and keep the hit with the least distance?",
            ("Do you check collision.hit, and that collision.distance is positive? A sphere behind the ray "
             "counts as hit."),
            "Is the direction of length 1? GetRayCollisionSphere needs that.",
            "Is the model animated? GetRayCollisionMesh tests its rest pose."};
    case GameEngine::none:
        break;
    }
    return {
        ("Are the matrices and the viewport that you printed those that draw the picture, and is the cursor "
         "the one that the window gave you?"),
        ("Are the ray and the shape in one space? Carry the ray into the shape's by inverse(model), with w = "
         "1 for the origin and 0 for the direction."),
        "Do you keep the nearest hit, not the first or the last, and compare distances in world units?",
        "Do you refuse negative distances, and normalize the direction where a formula needs that?",
        "Are the bounds and vertices that you test up to date, and does your triangle test skip back faces?",
        "Is your hit point right? To have it checked, add a hit line, and a sphere or plane line."};
}

} // namespace raypick::detail
