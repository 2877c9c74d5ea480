// A terminal for the game: input goes up, a display list comes down, and nothing is decided here.

import * as comforts from "./comforts.js";
import * as display from "./display.js";
import { Fingers } from "./fingers.js";
import { Link } from "./link.js";
import * as profile from "./profile.js";
import { measure, onChange } from "./screen.js";
import { Tilt } from "./tilt.js";

const element = (id) => document.getElementById(id);
const send = (event) => link.send(event);
const fingers = new Fingers(element("display"), send);
const tilt = new Tilt(element("allow-tilt"), send, reportScreen);
let reported = "";

const HANDLERS = {
  welcome({ screen, name }) {
    document.body.dataset.screen = screen;
    element("name").placeholder = name;
    element("status").hidden = true;
    reportScreen();
    HANDLERS.resend({ fingers: true });
    comforts.stayAwake();
  },
  update(message) {
    display.update(message);
    tilt.want(message.tilt);
    comforts.holdOrientation(message.tilt);
  },
  resend(message) {
    if (message.fingers) fingers.resend();
    tilt.resend();
  },
  vibrate({ milliseconds }) {
    if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(milliseconds);
  },
  rename() {
    letGo();
    element("rename").hidden = false;
    element("name").value = profile.name();
    element("name").focus();
  },
};

const link = new Link({
  hello() {
    const report = screenEvent();
    reported = JSON.stringify(report);
    return { type: "hello", name: profile.name(), device: profile.device(), report };
  },
  receive: (message) => HANDLERS[message.type]?.(message),
  picture: display.showPicture,
  lost(reason, willRetry) {
    delete document.body.dataset.screen;
    element("reason").textContent = reason;
    element("rejoin").hidden = willRetry;
    element("status").hidden = false;
    if (!willRetry) tilt.want(false);
  },
});

function screenEvent() {
  return { type: "screen", ...measure(), no_tilt: tilt.problem };
}

function reportScreen() {
  const report = screenEvent();
  const text = JSON.stringify(report);
  if (text === reported || !document.body.dataset.screen) return;
  reported = text;
  send(report);
  display.redraw();
}

function letGo() {
  fingers.forget();
  send({ type: "blur" });
}

onChange(reportScreen);
addEventListener("orientationchange", () => tilt.resend());
screen.orientation?.addEventListener("change", () => tilt.resend());
addEventListener("blur", letGo);
addEventListener("pagehide", letGo);
addEventListener("focus", () => tilt.resend());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return letGo();
  tilt.resend();
  comforts.stayAwake();
});
element("display").addEventListener("pointerup", ({ pointerType }) => {
  if (pointerType === "touch") comforts.goFullScreen();
  comforts.stayAwake();
});
element("rejoin").onclick = () => link.connect();
element("rename").onsubmit = (event) => {
  event.preventDefault();
  profile.rename(element("name").value);
  element("name").blur();
  element("rename").hidden = true;
  link.connect(); // the name is part of the hello
};

link.connect();
