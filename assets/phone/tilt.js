// The tilt sensor, which runs only while the game asks for it.

const NO_SENSOR = "This browser has no tilt sensor";
const FIRST_READING_WITHIN = 2000; // ms
const STEPS = 250; // per g. A smaller change than one step is a hand's tremor, and is not sent.
const RADIANS = Math.PI / 180;

// Gravity in g along the screen's right, up and outward axes. It is worked out from the
// orientation because iOS and Android give acceleration opposite signs.
function gravity({ beta, gamma }) {
  // Some versions of Safari swap 90 and 270 in `screen.orientation`, but not in the older property.
  const turn = (window.orientation ?? screen.orientation?.angle ?? 0) * RADIANS;
  const [b, g] = [beta * RADIANS, gamma * RADIANS];
  const [x, y, z] = [Math.cos(b) * Math.sin(g), -Math.sin(b), -Math.cos(b) * Math.cos(g)];
  return [x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn), z];
}

export class Tilt {
  problem = ""; // why there is no tilt, once that is known
  #wanted = false;
  #reading = null;
  #sent = null;
  #timer = null;
  #send;
  #report;
  #button;

  constructor(button, send, report) {
    [this.#button, this.#send, this.#report] = [button, send, report];
    if (!isSecureContext) this.problem = "Tilt needs the https link";
    else if (!window.DeviceOrientationEvent) this.problem = NO_SENSOR;
    button.onclick = () => this.#start();
  }

  want(wanted) {
    if (wanted === this.#wanted || !isSecureContext || !window.DeviceOrientationEvent) return;
    this.#wanted = wanted;
    if (wanted) return this.#start();
    removeEventListener("deviceorientation", this.#read);
    clearTimeout(this.#timer);
    this.#button.hidden = true;
    this.#reading = this.#sent = null;
  }

  // The sensor fires only on a change, so the last reading has to stand in for it.
  resend() {
    this.#sent = null;
    this.#publish();
  }

  async #start() {
    this.#button.hidden = true;
    let answer;
    try {
      answer = await DeviceOrientationEvent.requestPermission?.();
    } catch {
      this.#button.hidden = !this.#wanted; // it may be asked only from a tap
      return;
    }
    if (answer === "denied") return this.#blame("Motion access was refused in this browser");
    if (!this.#wanted) return;
    addEventListener("deviceorientation", this.#read);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#blame(NO_SENSOR), FIRST_READING_WITHIN);
  }

  #read = (reading) => {
    clearTimeout(this.#timer);
    if (reading.beta === null || reading.gamma === null) return this.#blame(NO_SENSOR);
    this.#blame("");
    this.#reading = reading;
    this.#publish();
  };

  #publish() {
    if (!this.#reading) return;
    const axes = gravity(this.#reading);
    if (this.#sent?.every((old, axis) => Math.abs(axes[axis] - old) < 1 / STEPS)) return;
    const [x, y, z] = (this.#sent = axes.map((value) => Math.round(value * STEPS) / STEPS));
    this.#send({ type: "tilt", x, y, z });
  }

  #blame(problem) {
    if (problem === this.problem) return;
    this.problem = problem;
    this.#report();
  }
}
