// Raw pointers, passed on as they are. The game decides what each one means.

import { position } from "./screen.js";

const MAX_POINTERS = 16; // the game's limit

export class Fingers {
  #live = new Map(); // from the browser's id, which is reused, to { id, x, y }
  #count = 0;
  #send;

  constructor(surface, send) {
    this.#send = send;
    surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.#end(event, "cancel");
      if (this.#live.size >= MAX_POINTERS) return;
      const finger = { id: ++this.#count, ...position(event) };
      this.#live.set(event.pointerId, finger);
      send({ type: "down", ...finger });
    });
    addEventListener("pointermove", (event) => {
      const finger = this.#live.get(event.pointerId);
      const { x, y } = position(event);
      // A change of pressure alone is a move too, as far as the browser is concerned.
      if (finger && (x !== finger.x || y !== finger.y)) {
        send({ type: "move", ...Object.assign(finger, { x, y }) });
      }
    });
    addEventListener("pointerup", (event) => this.#end(event, "up"));
    addEventListener("pointercancel", (event) => this.#end(event, "cancel"));

    // Safari's magnifier, double-tap zoom and pinch do not all obey `touch-action`.
    for (const type of ["touchstart", "touchmove", "gesturestart", "contextmenu", "wheel"]) {
      surface.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }
  }

  resend() {
    for (const finger of this.#live.values()) this.#send({ type: "down", ...finger });
  }

  forget() {
    this.#live.clear();
  }

  #end(event, type) {
    const finger = this.#live.get(event.pointerId);
    if (!finger) return;
    this.#live.delete(event.pointerId);
    this.#send({ type, id: finger.id, ...(type === "up" && position(event)) });
  }
}
