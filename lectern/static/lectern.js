// jupyterlab-deck shows the slides. This gives them a presenter's keys and text that fills the
// screen. JupyterLab's shortcut settings cannot: deck's commands move by cells, and a focused
// slider takes its keys first. The file needs no build, because it imports no package.
(() => {
  const MOVES = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1 };
  Object.assign(MOVES, { ArrowLeft: -1, ArrowUp: -1, PageUp: -1 });
  const ARROWS = { forward: 1, down: 1, back: -1, up: -1 };
  const STOPS = ["slide", "subslide", "fragment"];
  const CONTROLS = "input, select, summary, a, .explorer button";
  const STYLE = new URL("lectern.css", document.currentScript.src);
  const STILLS = new URL("stills.js", document.currentScript.src);

  /** The notebook that is being presented, if any. */
  function presented(app) {
    const panel = app.shell.currentWidget;
    return panel?.hasClass("jp-Deck") && panel.content?.activeCell ? panel.content : null;
  }

  /** The index of each slide's first cell. */
  function slideStarts(notebook) {
    const kind = cell => cell.model.getMetadata("slideshow")?.slide_type;
    return notebook.widgets.flatMap((cell, i) => (!i || STOPS.includes(kind(cell)) ? [i] : []));
  }

  function move(notebook, slides) {
    const starts = slideStarts(notebook);
    const now = starts.findLastIndex(start => start <= notebook.activeCellIndex);
    notebook.mode = "command";
    notebook.deselectAll();
    notebook.activeCellIndex = starts[Math.max(0, Math.min(starts.length - 1, now + slides))];
    notebook.activeCell.node.focus({ preventScroll: true });
  }

  /** A number box is empty again once its number is set, and then the keys are the slides'. */
  function isTyping(target) {
    const busy = ".cm-content, textarea, .jp-Dialog, .lm-Menu, .lm-CommandPalette";
    return target.closest?.(busy) || (target.matches?.("input[type=text]") && target.value);
  }

  const isField = target => target.matches?.("input, select");

  /** Open the slide's next closed fold. Once all are open, close them again. */
  function unfold(notebook) {
    const folds = [...notebook.node.querySelectorAll(".jp-deck-mod-onscreen details")];
    const closed = folds.find(fold => !fold.open);
    if (closed) closed.open = true;
    else folds.forEach(fold => (fold.open = false));
  }

  /** A clicker sends these keys, so they move the slides even from inside a cell's code. */
  const isClicker = event => event.key.startsWith("Page") && event.target.closest?.(".cm-content");

  /** Whether the focus is on something that has its own use for Enter. */
  const takesEnter = target => isTyping(target) || target.matches?.(CONTROLS);

  function onKey(app, event) {
    const notebook = presented(app);
    // Outside the slides, an arrow key in a list or on a slider belongs to that control.
    if (event.target.matches?.(".explorer select, .explorer .noUi-handle")) {
      event.target.toggleAttribute("data-lm-suppress-shortcuts", event.key.startsWith("Arrow"));
    }
    if (!notebook || event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key === "Enter" && event.shiftKey) {
      app.commands.execute("notebook:run-cell"); // and stay, so that its result is seen
      notebook.mode = "command";
    } else if (event.key === "Enter" && !takesEnter(event.target)) {
      unfold(notebook); // JupyterLab would show the cell's Markdown, with the answer in it
    } else if (event.key in MOVES && (isClicker(event) || !isTyping(event.target))) {
      move(notebook, event.key === " " && event.shiftKey ? -1 : MOVES[event.key]);
    } else if (event.key.length === 1 && !isTyping(event.target) && !isField(event.target)) {
      // Ignore it. Many clickers have a button that sends b, which would add a cell.
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  function onClick(app, event) {
    const name = event.target.closest?.(".jp-Deck-Remote button")?.className ?? "";
    const direction = name.match(/direction-(\w+)/)?.[1];
    if (direction && presented(app)) {
      event.stopPropagation();
      move(presented(app), ARROWS[direction]);
    }
  }

  /** A double click would show the cell's Markdown too. */
  function onDoubleClick(app, event) {
    if (presented(app) && event.target.closest?.(".jp-MarkdownCell")) event.stopPropagation();
  }

  // The looks to try on each slide, in order, with sizes in pixels on a 1280×720 screen.
  // The code that draws a figure is hidden before the text gets small.
  const LOOKS = [
    ...[26, 24, 22].map(size => ({ size, figuresAlone: false })),
    ...[26, 24, 22, 21, 20, 19, 18, 17, 16].map(size => ({ size, figuresAlone: true })),
  ];

  /** Give each slide the first look that fits. Within a slide, the text never grows again. */
  function keepFitting(app) {
    let slide, look, shown;
    const fit = () => {
      const notebook = presented(app);
      if (!notebook) {
        // The slides have ended. Carry on from the same place, and not from the top.
        if (slide && !shown.isDisposed) shown.scrollToItem(shown.activeCellIndex, "start");
        return void (slide = null);
      }
      shown = notebook;
      const cells = [...notebook.node.querySelectorAll(".jp-deck-mod-onscreen")];
      const first = notebook.widgets.findIndex(cell => cell.node === cells[0]);
      const now = [notebook.id, first, innerWidth, innerHeight].join();
      if (now !== slide) [slide, look] = [now, 0];
      const pixel = Math.min(innerWidth / 1280, innerHeight / 720);
      const height = () => cells.reduce((sum, cell) => sum + cell.offsetHeight, 0);
      for (; ; look++) {
        // Not on the notebook, whose style attribute others rewrite.
        document.documentElement.style.setProperty("--lectern", `${LOOKS[look].size * pixel}px`);
        notebook.toggleClass("figures-alone", LOOKS[look].figuresAlone);
        if (look === LOOKS.length - 1 || height() <= innerHeight - 30 * pixel) break;
      }
      requestAnimationFrame(fit);
    };
    setInterval(() => slide || fit(), 200);
  }

  function activate(app) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLE });
    document.head.append(link);
    window.addEventListener("keydown", event => onKey(app, event), true);
    window.addEventListener("click", event => onClick(app, event), true);
    window.addEventListener("dblclick", event => onDoubleClick(app, event), true);
    keepFitting(app);
  }

  const plugin = (name, activate) => ({
    id: `gradient-descent-lectern:${name}`,
    autoStart: true,
    activate,
  });
  (window._JUPYTERLAB ??= {})["gradient-descent-lectern"] = {
    init() {},
    async get() {
      const { openOnStills } = await import(STILLS);
      const plugins = [plugin("slides", activate), plugin("stills", openOnStills)];
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
