// The screen as the game counts it: device pixels, from the bottom-left corner.

const MAX_PIXELS = 8192; // the game's limit on a side

const surface = document.getElementById("display");
const safeArea = document.getElementById("safe-area");

export const view = { width: 0, height: 0, scale: 1 };

// Updates `view`, and returns the fields of a screen event.
export function measure() {
  const { width, height } = surface.getBoundingClientRect();
  const scale = Math.min(Math.max(devicePixelRatio, 1), 4, MAX_PIXELS / Math.max(width, height));
  const pixels = (length) => Math.round(length * scale);
  Object.assign(view, { width: pixels(width), height: pixels(height), scale });
  const safe = safeArea.getBoundingClientRect();
  return {
    width: view.width,
    height: view.height,
    dpi: 160 * scale, // a CSS pixel is about one dp
    safe: [safe.left, height - safe.bottom, safe.width, safe.height].map(pixels),
  };
}

export function position({ clientX, clientY }) {
  const tenths = (length) => Math.round(length * 10) / 10;
  return { x: tenths(clientX * view.scale), y: tenths(view.height - clientY * view.scale) };
}

// Turning from one landscape to the other moves the notch, but resizes nothing.
export function onChange(listener) {
  const observer = new ResizeObserver(listener);
  observer.observe(surface);
  observer.observe(safeArea);
  addEventListener("resize", listener);
  addEventListener("orientationchange", listener);
  screen.orientation?.addEventListener("change", listener);
  // Nor do the insets change at the moment of that event everywhere.
  setInterval(listener, 500);
}
