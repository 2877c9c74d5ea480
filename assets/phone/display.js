// Draws the game's display list, and beneath it the mirror's pictures.

import { view } from "./screen.js";

const FONT = "game, system-ui, sans-serif";
const LINE_HEIGHT = 1.2; // em
const MAX_TINTED = 256;

const canvas = document.getElementById("display");
const pen = canvas.getContext("2d");
const picture = document.getElementById("picture");
const images = new Map(); // by name; null while loading
const tinted = new Map();
let items = [];
let mirror = false;
let pending = false;

export function update(message) {
  items.length = message.length;
  for (const [index, item] of message.items) items[index] = item;
  if (!message.mirror) picture.hidden = true;
  mirror = message.mirror;
  redraw();
}

export async function showPicture(blob) {
  const bitmap = await createImageBitmap(blob);
  // A canvas that is given a bitmap takes over its memory, with no copy.
  picture.getContext("bitmaprenderer").transferFromImageBitmap(bitmap);
  picture.hidden = !mirror;
}

export function redraw() {
  if (pending) return;
  pending = true;
  requestAnimationFrame(() => {
    pending = false;
    if (canvas.width !== view.width) canvas.width = view.width;
    if (canvas.height !== view.height) canvas.height = view.height;
    pen.clearRect(0, 0, view.width, view.height);
    for (const item of [...items].sort((a, b) => a.z - b.z)) {
      const [red, green, blue, alpha] = item.tint;
      pen.save();
      pen.globalAlpha = alpha / 255;
      pen.fillStyle = pen.strokeStyle = `rgb(${red} ${green} ${blue})`;
      pen.translate(item.x ?? 0, view.height - (item.y ?? 0));
      pen.rotate((-(item.angle ?? 0) * Math.PI) / 180);
      PAINTERS[item.type](item);
      pen.restore();
    }
  });
}

// Each draws about the item's centre, with y downward.
const PAINTERS = {
  box({ width, height, radius, outline }) {
    const corner = Math.max(0, Math.min(radius, width / 2, height / 2));
    pen.beginPath();
    roundedRectangle(width, height, corner);
    if (outline > 0 && 2 * outline < Math.min(width, height)) {
      roundedRectangle(width - 2 * outline, height - 2 * outline, Math.max(0, corner - outline));
    }
    pen.fill("evenodd");
  },

  image({ name, width, height }) {
    const image = tint(name, pen.fillStyle);
    pen.imageSmoothingQuality = "high";
    if (image) pen.drawImage(image, -width / 2, -height / 2, width, height);
  },

  text({ text, width, height, size, align }) {
    const lines = text.split("\n");
    pen.font = `${size}px ${FONT}`;
    const widest = Math.max(...lines.map((line) => pen.measureText(line).width));
    const tallest = size * (1 + (lines.length - 1) * LINE_HEIGHT);
    const fit = Math.min(1, width / widest, height / tallest);
    const capitals = pen.measureText("H").actualBoundingBoxAscent;
    pen.translate({ left: -width / 2, centre: 0, right: width / 2 }[align], 0);
    pen.scale(fit, fit);
    pen.textAlign = align === "centre" ? "center" : align;
    lines.forEach((line, row) => {
      pen.fillText(line, 0, capitals / 2 + (row - (lines.length - 1) / 2) * size * LINE_HEIGHT);
    });
  },

  line({ points, width }) {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, -y);
    pen.lineWidth = width;
    pen.lineCap = pen.lineJoin = "round";
    pen.stroke();
  },
};

// Not `roundRect`, which Safari lacks before version 16.
function roundedRectangle(width, height, radius) {
  const [x, y] = [width / 2, height / 2];
  pen.moveTo(0, -y);
  pen.arcTo(x, -y, x, y, radius);
  pen.arcTo(x, y, -x, y, radius);
  pen.arcTo(-x, y, -x, -y, radius);
  pen.arcTo(-x, -y, x, -y, radius);
  pen.closePath();
}

// The image multiplied by a colour, or null until it has loaded.
function tint(name, colour) {
  if (!images.has(name)) load(name);
  const image = images.get(name);
  if (!image || colour === "#ffffff") return image;
  const key = name + colour;
  if (!tinted.has(key)) {
    if (tinted.size >= MAX_TINTED) tinted.clear();
    const copy = document.createElement("canvas");
    [copy.width, copy.height] = [image.width, image.height];
    const brush = copy.getContext("2d");
    brush.drawImage(image, 0, 0);
    brush.globalCompositeOperation = "multiply";
    brush.fillStyle = colour;
    brush.fillRect(0, 0, copy.width, copy.height);
    brush.globalCompositeOperation = "destination-in";
    brush.drawImage(image, 0, 0);
    tinted.set(key, copy);
  }
  return tinted.get(key);
}

function load(name) {
  const image = new Image();
  images.set(name, null);
  image.onload = () => {
    images.set(name, image);
    redraw();
  };
  image.onerror = () => setTimeout(() => images.delete(name) && redraw(), 2000);
  image.src = name;
}

document.fonts.load("16px game").then(redraw, () => {});
