// event: the mouse, pointer or touch event. ray: raycaster.ray, or your own {origin, direction}.
// If you draw several viewports, pass this camera's as `viewport`, in a Vector4 as setViewport takes it.
function printPick(camera, renderer, event, ray, viewport = renderer.getViewport?.({ copy: (v) => v })) {
  const canvas = renderer.domElement ?? renderer;
  const rect = canvas.getBoundingClientRect();
  const style = getComputedStyle(canvas);
  const inset = (side) => parseFloat(style[`border${side}Width`]) + parseFloat(style[`padding${side}`]);
  // The picture lies inside the border and the padding, which a CSS transform scales too.
  const [across, down] = [['left', 'width', 'Left', 'Right'], ['top', 'height', 'Top', 'Bottom']].map(
    ([start, size, before, after]) => {
      const insets = inset(before) + inset(after);
      const content = parseFloat(style[size]) - (style.boxSizing === 'border-box' ? insets : 0);
      const zoom = rect[size] / (content + insets);
      const middle = rect[start] + zoom * (inset(before) + content / 2);
      return { middle, pixel: (zoom * content) / canvas[size] };
    });
  const fit = { contain: Math.min, cover: Math.max }[style.objectFit];
  if (fit) across.pixel = down.pixel = fit(across.pixel, down.pixel);
  let [x, y, width, height] = viewport?.toArray().map((units) => units * renderer.getPixelRatio()) ?? [0, 0];
  // three.js rounds the canvas's size down to whole pixels.
  if (!viewport || Math.floor(width) === canvas.width) width = canvas.width;
  if (!viewport || Math.floor(height) === canvas.height) height = canvas.height;
  const fromTop = renderer.isWebGPURenderer ? y : canvas.height - y - height;
  const left = across.middle + (x - canvas.width / 2) * across.pixel;
  const top = down.middle + (fromTop - canvas.height / 2) * down.pixel;
  const size = [width * across.pixel, height * down.pixel];
  const { clientX, clientY } = event.changedTouches?.[0] ?? event;
  if (clientX < left - 1 || clientX > left + size[0] || clientY < top - 1 || clientY > top + size[1])
    return console.warn("printPick: that is outside the viewport. With several, pass this camera's.");

  const line = (key, ...values) => `raypick: ${key} ${values.join(' ')}`;
  const webgpu = 2001; // THREE.WebGPUCoordinateSystem
  console.log([
    line('clip', camera.coordinateSystem === webgpu || camera.reversedDepth ? 'direct3d' : 'opengl'),
    line('depth', camera.reversedDepth ? 'reversed' : 'standard'),
    line('view', ...camera.matrixWorldInverse.elements),
    line('projection', ...camera.projectionMatrix.elements),
    line('viewport', left, top, ...size),
    line('cursor', clientX, clientY),
    line('origin', ...ray.origin.toArray()),
    line('direction', ...ray.direction.toArray()),
    line('engine', 'three'),
  ].join('\n'));
}
