// A saved explorer names a live widget, which ended with its kernel. JupyterLab would show
// "model not found" there, although the same output holds a still that says what to do.
const LIVE_WIDGET = "application/vnd.jupyter.widget-view+json";

function keepOnlyStills(notebook) {
  for (const { outputs } of notebook.cells) {
    for (let index = 0; index < (outputs?.length ?? 0); index++) {
      const { data } = outputs.get(index);
      if (LIVE_WIDGET in data && String(data["text/plain"]).startsWith("Explorer:")) {
        const output = outputs.get(index).toJSON();
        delete output.data[LIVE_WIDGET];
        outputs.set(index, output);
      }
    }
  }
}

/** Open every saved notebook on its explorers' stills. Other widgets are left as they are. */
export function openOnStills(app) {
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel, context) {
      if (context.isReady) return; // a second view of a notebook whose explorers may be live
      context.ready.then(() => {
        keepOnlyStills(context.model);
        context.model.dirty = false; // the student has changed nothing
      });
    },
  });
}
