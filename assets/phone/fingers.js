// Raw pointers, passed on as they are. The game decides what each one means.

import { position, view } from "./screen.js";

const MAX_POINTERS = 16; // the game's limit

export class Fingers {
  #live = new Map(); // from the browser's id, which is reused, to { id, x, y, height, shift }
  #count = 0;
  #send;

  constructor(surface, send) {
    this.#send = send;
    surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.#end(event, "cancel");
      if (this.#live.size >= MAX_POINTERS) return;
      const finger = { id: ++this.#count, ...position(event), height: view.height, shift: 0 };
      this.#live.set(event.pointerId, finger);
      this.#report("down", finger);
    });
    addEventListener("pointermove", (event) => {
      const finger = this.#live.get(event.pointerId);
      if (finger && follow(finger, event)) this.#report("move", finger);
    });
    addEventListener("pointerup", (event) => this.#end(event, "up"));
    addEventListener("pointercancel", (event) => this.#end(event, "cancel"));

    // Safari's magnifier, double-tap zoom and pinch do not all obey `touch-action`.
    for (const type of ["touchstart", "touchmove", "gesturestart", "contextmenu", "wheel"]) {
      surface.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }
  }

  resend() {
    for (const finger of this.#live.values()) this.#report("down", finger);
  }

  forget() {
    this.#live.clear();
  }

  #end(event, type) {
    const finger = this.#live.get(event.pointerId);
    if (!finger) return;
    this.#live.delete(event.pointerId);
    if (type === "cancel") return this.#send({ type, id: finger.id });
    follow(finger, event);
    this.#report(type, finger);
  }

  #report(type, { id, x, y }) {
    this.#send({ type, id, x, y });
  }
}

// Returns whether the finger has moved: to the browser, a change of pressure is a move too.
function follow(finger, event) {
  const { x, y } = position(event);
  // A bar that slides away shifts the origin, and the page is not told which edge it was on.
  if (finger.height !== view.height) {
    Object.assign(finger, { height: view.height, shift: finger.y - y });
  }
  const moved = x !== finger.x || y + finger.shift !== finger.y;
  Object.assign(finger, { x, y: y + finger.shift });
  return moved;
}
