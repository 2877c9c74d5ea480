// The WebSocket to the game: hello, batches of events, heartbeats and reconnecting.

const BEAT_EVERY = 125; // ms. The game lets go of the controls after 500 ms of silence.
const DEAD_AFTER = 2000; // ms without a word from the game, which speaks every 500
const CONNECT_WITHIN = 5000;
const MOTION_EVERY = 7; // ms between batches of moves, however fast the digitiser is

export class Link {
  #page;
  #socket = null;
  #joined = false;
  #stopped = false;
  #motion = new Map();
  #flushTimer = null;
  #sentAt = 0;
  #beatAt = 0;
  #deadline = 0;
  #retryAt = 0;
  #failures = 0;
  #counts;

  // `page` has hello(), receive(message), picture(blob) and lost(reason, willRetry).
  constructor(page) {
    this.#page = page;
    setInterval(() => this.#tend(), BEAT_EVERY / 2);
  }

  connect() {
    this.#hangUp();
    this.#stopped = false;
    this.#counts = { updates: 0, pictures: 0 };
    this.#deadline = performance.now() + CONNECT_WITHIN;
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    socket.onopen = () => socket.send(JSON.stringify(this.#page.hello()));
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#lose();
  }

  // A move or tilt waits a moment, as the moves of several fingers arrive one by one, and replaces
  // its own kind meanwhile. Anything else leaves at once.
  send(event) {
    if (!this.#joined) return;
    if (event.type !== "move" && event.type !== "tilt") return this.#flush(event);
    this.#motion.set(event.id ?? "tilt", event);
    const wait = Math.max(0, this.#sentAt + MOTION_EVERY - performance.now());
    this.#flushTimer ??= setTimeout(() => this.#flush(), wait);
  }

  #flush(...others) {
    clearTimeout(this.#flushTimer);
    this.#flushTimer = null;
    const events = [...this.#motion.values(), ...others];
    if (this.#motion.size) this.#sentAt = performance.now();
    this.#motion.clear();
    if (events.length) this.#socket.send(JSON.stringify(events));
  }

  #beat() {
    this.#beatAt = performance.now();
    this.send({ type: "beat", ...this.#counts });
  }

  async #receive(data) {
    this.#deadline = performance.now() + DEAD_AFTER;
    const counts = this.#counts;
    if (typeof data !== "string") {
      // The game sends the next picture only when it hears that this one is done with.
      await this.#page.picture(data).catch(console.error);
      counts.pictures++;
      if (!document.hidden) this.#beat();
      return;
    }
    const message = JSON.parse(data);
    if (message.type === "bye") return this.#lose(message.reason, message.retry);
    if (message.type === "update") counts.updates++;
    if (message.type === "welcome") [this.#joined, this.#failures] = [true, 0];
    this.#page.receive(message);
  }

  #tend() {
    if (document.hidden || this.#stopped) return;
    const now = performance.now();
    if (!this.#socket) {
      if (now >= this.#retryAt) this.connect();
    } else if (now > this.#deadline) this.#lose();
    else if (now - this.#beatAt >= BEAT_EVERY * 0.9) this.#beat();
  }

  #lose(reason, retry = true) {
    this.#hangUp();
    this.#stopped = !retry;
    this.#retryAt = performance.now() + Math.min(2000, 250 * this.#failures++);
    this.#page.lost(reason ?? "Reconnecting…", retry);
    if (!reason && this.#failures > 2) this.#checkToken();
  }

  // A WebSocket does not say why it was refused, but a request for the page does.
  async #checkToken() {
    const reply = await fetch(".", { signal: AbortSignal.timeout?.(2000) }).catch(() => null);
    if (reply?.status === 403 && !this.#joined) this.#lose(await reply.text(), false);
  }

  #hangUp() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#joined = false;
    this.#motion.clear();
  }
}
