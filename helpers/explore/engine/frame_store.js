// The page's half of frame_store.py, which describes the messages. It keeps the frames that the
// kernel has drawn, and shows the one for the controls' setting. It computes no picture.

const BEFORE_ASKING = 50; // milliseconds
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };

// Each explorer loads its own copy of this script, so what they share hangs on the window.
const page = (window.explorerFrames ??= {
  frames: new Map(),
  characters: 0,
  limit: 32_000_000, // characters, in the frames of all the page's explorers together
  asked: null, // the latest sweep. The kernel works on only one at a time
  explorers: new Set(), // the names of those whose script is running
});

function forget(key) {
  page.characters -= page.frames.get(key)?.html.length ?? 0;
  page.frames.delete(key);
}

/** A Map remembers its order, so the frames that were kept or shown longest ago go first. */
function keep(key, frame) {
  forget(key);
  page.frames.set(key, frame);
  page.characters += frame.html.length;
  while (page.characters > page.limit) forget(page.frames.keys().next().value);
}

function unzip(buffer) {
  const stream = new Blob([buffer]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** Shows one explorer's frames. A setting is a list, with a place for each of its tracks. */
class Viewer {
  report = null; // the kernel's latest
  waiting = []; // the keys of the settings that were visited since the last one shown
  isAheadOfKernel = false; // whether the frame on show came from the store
  attended = null; // the track that last had the pointer or the focus, and its element
  toFetch = null; // the track whose frames are about to be asked for
  isRewinding = false;
  reports = Promise.resolve();

  constructor(model, { tracks, boxes, backdrop, marks }) {
    Object.assign(this, { model, tracks, boxes, backdrop, marks, name: model.get("name") });
  }

  keyOf = setting => this.name + JSON.stringify(setting);

  /** A typed value stands in for its nearest notch, for as long as the handle is there. */
  setting() {
    return this.tracks.map((track, i) => {
      const position = track.get("value");
      return position === this.report?.positions[i] ? this.report.setting[i] : position;
    });
  }

  /** The picture, its words and the sliders' numbers change together, in one turn. */
  paint({ html, numbers }) {
    this.marks.set_state({ value: html });
    this.boxes.forEach((box, i) => box?.set_state({ placeholder: numbers[i] }));
  }

  /** Show the latest visited setting that has a frame. So a late reply never takes a step back. */
  catchUp() {
    const latest = this.waiting.findLastIndex(key => page.frames.has(key));
    if (latest < 0) return false;
    const key = this.waiting.splice(0, latest + 1).at(-1);
    keep(key, page.frames.get(key));
    this.paint(page.frames.get(key));
    this.isAheadOfKernel = true;
    return true;
  }

  /** The Play buttons that go back to the whole run when track `index` moves. */
  rewoundBy = index => this.model.get("rewinds")[index];

  onMove(index) {
    if (this.isRewinding) return;
    this.isRewinding = true;
    for (const play of this.rewoundBy(index).map(i => this.tracks[i])) {
      if (!play.get("value") && !play.get("playing")) continue;
      play.set({ value: 0, playing: false });
      play.save_changes();
    }
    this.isRewinding = false;
    this.waiting.push(this.keyOf(this.setting()));
    this.catchUp();
    this.fetchAlong(index);
  }

  attend(index, element) {
    this.attended = { index, element };
    this.fetchAlong(index);
  }

  /** Ask in a moment, so that a move which comes with the focus is answered first. */
  fetchAlong(index) {
    if (this.toFetch === null) setTimeout(() => this.fetchNow(), BEFORE_ASKING);
    this.toFetch = index;
  }

  /** Ask for each frame that a move of the track alone could need. */
  fetchNow() {
    const index = this.toFetch;
    this.toFetch = null;
    if (!page.explorers.has(this.name)) return; // its cell has run again
    const setting = this.setting().with(index, 0);
    for (const play of this.rewoundBy(index)) setting[play] = 0;
    const sweep = this.keyOf([index, setting]);
    if (sweep === page.asked) return;
    page.asked = sweep;
    const missing = [...Array(this.tracks[index].get("max") + 1).keys()].filter(
      position => !page.frames.has(this.keyOf(setting.with(index, position))),
    );
    const edition = this.report?.edition ?? null;
    if (missing.length) this.model.send({ kind: "sweep", edition, index, setting, missing });
  }

  forgetAll() {
    for (const key of page.frames.keys()) if (key.startsWith(this.name)) forget(key);
    if (page.asked?.startsWith(this.name)) page.asked = null;
  }

  onReport(report) {
    const isNewEdition = this.report !== null && report.edition !== this.report.edition;
    if (isNewEdition) this.forgetAll();
    this.report = report;
    if (report.backdrop) this.backdrop.set_state({ value: report.backdrop });
    if (report.frame) {
      const [reported, wanted] = [report.setting, this.setting()].map(this.keyOf);
      keep(reported, report.frame);
      if (this.waiting.at(-1) !== wanted) this.waiting.push(wanted);
      if (!this.catchUp() && (isNewEdition || report.backdrop || !this.isAheadOfKernel)) {
        this.paint(report.frame);
      }
      if (this.marks.get("value") === report.frame.html) this.isAheadOfKernel = false;
    }
    if (this.attended?.element.matches(":hover, :focus-within") && isNewEdition) {
      this.fetchAlong(this.attended.index);
    }
  }

  async onMessage(message, buffers) {
    if (message.kind === "report") {
      // The kernel may have moved a handle just before. ipywidgets applies that a moment later.
      const moved = Promise.all(this.tracks.map(track => track.state_change));
      this.reports = Promise.allSettled([this.reports, moved]).then(() => this.onReport(message));
    } else if (message.kind === "frames") {
      const frames = await unzip(buffers[0]);
      await this.reports;
      if (message.edition !== this.report?.edition) return;
      for (const [setting, frame] of frames) keep(this.keyOf(setting), frame);
      this.catchUp();
    }
  }
}

/** Lets the pointer and the arrow keys move the start's sliders from within the picture. */
function makeStartMovable(viewer, listen) {
  const { model, tracks } = viewer;
  const area = () => model.get("start_area");
  const pictureOf = event => event.target.closest?.(`.${viewer.name}-picture`);
  const within = (value, low, high) => low <= value && value <= high;
  let dragged = null; // the drawing on which a drag began, as a function from events to places
  let isOnItsWay = false; // a new start, to the kernel
  let next = null;

  /** If the pointer is on the start's panel, how to find its place in the picture's own units. */
  function locator(event) {
    const drawings = pictureOf(event)?.querySelectorAll(".explorer-layer, .explorer-stacked > svg");
    const drawing = [...(drawings ?? [])].find(svg => {
      const { left, right, top, bottom } = svg.getBoundingClientRect();
      return within(event.clientX, left, right) && within(event.clientY, top, bottom);
    });
    if (!drawing) return null;
    const locate = ({ clientX, clientY }) =>
      new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
    const [{ x, y }, [left, top, right, bottom]] = [locate(event), area().box];
    return within(x, left, right) && within(y, top, bottom) ? locate : null;
  }

  function setTrack(index, position) {
    tracks[index].set("value", Math.max(0, Math.min(tracks[index].get("max"), position)));
    tracks[index].save_changes();
  }

  /** Two sliders move in one message, so that no picture shows one moved without the other. */
  function sendNext() {
    isOnItsWay = next !== null;
    if (next) model.send({ kind: "start", positions: next });
    next = null;
  }

  function moveTo({ x, y }) {
    const positions = area().notches.map((places, axis) => {
      const gaps = places.map(place => Math.abs(place - [x, y][axis]));
      return gaps.indexOf(Math.min(...gaps));
    });
    if (positions.length === 1) return setTrack(area().tracks[0], positions[0]);
    next = positions;
    if (!isOnItsWay) sendNext();
  }

  model.on("msg:custom", message => message.kind === "start moved" && sendNext());
  listen("pointerdown", event => {
    const locate = event.button === 0 && event.pointerType !== "touch" && locator(event);
    if (!locate) return;
    dragged = locate;
    pictureOf(event).setPointerCapture(event.pointerId);
    moveTo(locate(event));
  });
  listen("mousedown", event => {
    if (!dragged) return;
    event.preventDefault(); // or the drag would select the words
    event.stopPropagation();
    pictureOf(event)?.focus({ preventScroll: true });
  });
  listen("pointermove", event => {
    const picture = pictureOf(event);
    if (dragged) return moveTo(dragged(event));
    if (!picture) return;
    const isOnPanel = locator(event) !== null;
    picture.tabIndex = -1; // a click gives it the arrow keys, and Tab goes to the sliders
    picture.style.cursor = isOnPanel ? "crosshair" : "";
    if (isOnPanel && area().tracks.length === 1) viewer.attend(area().tracks[0], picture);
  });
  listen("pointerup", event => {
    // A finger that slides is scrolling the page, and ends in pointercancel. One that taps is not.
    const locate = event.pointerType === "touch" && locator(event);
    if (locate) moveTo(locate(event));
    dragged = null;
  });
  listen("pointercancel", () => (dragged = null));
  listen("keydown", event => {
    const [axis, way] = ARROWS[event.key] ?? [];
    const index = area().tracks[axis];
    if (index === undefined || !pictureOf(event) || event.defaultPrevented) return;
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    setTrack(index, tracks[index].get("value") + way);
  });
}

async function initialize({ model }) {
  const find = id => id && model.widget_manager.get_model(id);
  const ids = model.get("parts");
  const viewer = new Viewer(model, {
    tracks: await Promise.all(ids.tracks.map(find)),
    boxes: await Promise.all(ids.boxes.map(find)),
    backdrop: await find(ids.backdrop),
    marks: await find(ids.marks),
  });
  const closing = new AbortController();
  const listen = (type, listener) =>
    window.addEventListener(type, listener, { capture: true, signal: closing.signal });

  model.on("msg:custom", (message, buffers) => viewer.onMessage(message, buffers));
  // Take over the painting before any control is used. The kernel's own updates come one by one.
  let hasGreeted = false;
  for (const type of ["pointerover", "focusin"]) {
    listen(type, event => {
      if (hasGreeted) return;
      hasGreeted = !!event.target.closest?.(".explorer")?.querySelector(`.${viewer.name}-picture`);
      if (hasGreeted) model.send({ kind: "hello", edition: null });
    });
  }
  viewer.tracks.forEach((track, index) => {
    // ipywidgets sets _state_lock while it applies a change from the kernel. A report follows that.
    track.on("change:value", () => track._state_lock || viewer.onMove(index));
    for (const type of ["pointerover", "focusin"]) {
      listen(type, event => {
        const element = event.target.closest?.(`.${viewer.name}-track-${index}`);
        if (element) viewer.attend(index, element);
      });
    }
  });
  if (model.get("start_area")) makeStartMovable(viewer, listen);
  page.explorers.add(viewer.name);

  return () => {
    closing.abort();
    viewer.forgetAll();
    page.explorers.delete(viewer.name);
  };
}

export default { initialize };
