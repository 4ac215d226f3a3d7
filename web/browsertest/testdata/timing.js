// Timing inside the page, for the benchmarks.

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// A message posted from an animation frame arrives when that frame has been laid out and painted.
const endOfFrame = () => new Promise((resolve) => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = resolve;
  channel.port2.postMessage(null);
}));

window.moveSlider = (stop) => {
  const slider = document.querySelector("#alpha-slider");
  slider.value = stop;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
};

// Moves come at evenly spread moments within a frame, as a hand's do.
window.timeMoves = async (isMoving) => {
  const script = [], frame = [];
  // Frames keep coming during a drag. Without this, the idle page would get one at once whenever it asked.
  const keepFramesComing = () => frame.length < 200 && requestAnimationFrame(keepFramesComing);
  keepFramesComing();
  for (let stop = 0; stop < 200; stop++) {
    await pause(17 + ((stop * 7) % 17));
    const began = performance.now();
    if (isMoving) window.moveSlider(stop);
    script.push(performance.now() - began);
    await endOfFrame();
    frame.push(performance.now() - began);
  }
  return { script, frame };
};

// Makes one change in each frame, and counts the frames that show a new picture.
window.countUpdates = async (lab, count, change) => {
  let updates = 0, shown = lab.picture;
  const began = performance.now();
  for (let i = 0; i < count; i++) {
    change(i);
    await endOfFrame();
    if (lab.picture !== shown) updates++;
    shown = lab.picture;
  }
  lab.release();
  return (1000 * updates) / (performance.now() - began);
};

// The time from a change to the end of the first frame that shows it.
window.timeChange = async (lab, changes) => {
  const began = performance.now();
  lab.change(changes);
  await new Promise((resolve) => lab.whenCurrent(resolve));
  await endOfFrame();
  return performance.now() - began;
};

// The times from a press on a sight's button to the ends of the frames that show its coarse picture, and its full one.
window.timeMap = async (name) => {
  const began = performance.now(), key = document.querySelector(`#${name}-key`), times = [];
  document.querySelector(`#see-${name}`).click();
  for (const isShown of [() => key.querySelector("i"), () => key.ariaBusy === "false"]) {
    while (!isShown()) await new Promise((resolve) => new MutationObserver(resolve).observe(key, { childList: true }));
    await endOfFrame();
    times.push(performance.now() - began);
  }
  return times;
};
