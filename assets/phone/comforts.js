// Full screen, wake lock and orientation lock. A browser may lack any of them, or say no.

const ignore = () => {};
let askedForFullScreen = false;
let wakeLock = null;
let holding = false;

// Call from a tap. A player who then leaves full screen is not dragged back into it.
export function goFullScreen() {
  if (askedForFullScreen) return;
  askedForFullScreen = true;
  const request = document.documentElement.requestFullscreen?.({ navigationUI: "hide" });
  request?.then(applyHold, () => (askedForFullScreen = false));
}

// The browser drops the lock whenever the page is hidden.
export async function stayAwake() {
  if (wakeLock && !wakeLock.released) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(ignore);
}

// Steering by tilt must not turn the page round.
export function holdOrientation(hold) {
  if (hold === holding) return;
  holding = hold;
  applyHold();
}

async function applyHold() {
  try {
    // Portrait is left free: the player has probably not turned the phone yet.
    if (holding && screen.orientation.type.startsWith("landscape")) {
      await screen.orientation.lock(screen.orientation.type);
    } else if (!holding) screen.orientation.unlock();
  } catch {
    // Only Android has this, and only in full screen.
  }
}

screen.orientation?.addEventListener("change", applyHold);
