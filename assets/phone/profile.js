// What this phone remembers: its id, which keys its saved data in the game, and its player's name.

const unsaved = new Map(); // for a browser that blocks storage

function recall(key) {
  try {
    return localStorage.getItem(`thumbdrive-${key}`) ?? unsaved.get(key);
  } catch {
    return unsaved.get(key);
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`thumbdrive-${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}

export function device() {
  if (!/^[0-9a-f]{32}$/.test(recall("device"))) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    remember("device", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("device");
}

export function name() {
  return recall("name") ?? "";
}

export function rename(text) {
  // A length limit can cut an emoji in half, and the half is not valid text.
  remember("name", text.slice(0, 64).replace(/\p{Surrogate}/gu, ""));
}
