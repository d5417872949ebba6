// Joins the screen to an anywidget model.

const LARGEST_UPLOAD = 9_000_000; // Jupyter drops a larger message.

function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  let plotlyCame;
  el.classList.add("boardlab-host");
  const screen = mount(el, {
    largestUpload: LARGEST_UPLOAD,
    send: (message, buffers) => model.send({ ...message, view }, undefined, buffers),
    async loadPlotly() {
      model.send({ do: "plotly" });
      const source = await new Promise((resolve) => (plotlyCame = resolve));
      await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    },
  });
  // Or JupyterLab would take Enter and the digits for its own, and MathJax the dollar signs.
  el.setAttribute("data-lm-suppress-shortcuts", "true");
  el.classList.add("tex2jax_ignore", "mathjax_ignore");

  const show = () => screen.show(Object.fromEntries(["cue", "figure", ...REGIONS].map((name) => [name, model.get(name)])));
  function onChange() {
    if (hello) setTimeout(comeIntoView, 400);
    hello = clearTimeout(hello);
    show();
  }
  // Python answers once the notebook has run, and Run All has by then scrolled past the panel.
  function comeIntoView() {
    if (!document.activeElement.closest(".boardlab, input, textarea, [contenteditable=true]")) screen.focus();
  }
  function onMessage(message, [content]) {
    if (message.plotly) plotlyCame?.(content);
    else if (message.view === view) download(message.download, content);
  }
  model.on("change:cue", onChange);
  model.on("msg:custom", onMessage);
  show();

  // If a busy page takes over two seconds to load a widget, anywidget lets it send, but never hear again.
  model.send({ do: "hello" });
  let hello = setTimeout(() => model.send({ do: "deaf" }), SILENCE);

  return () => {
    clearTimeout(hello);
    screen.stop();
    model.off("change:cue", onChange);
    model.off("msg:custom", onMessage);
  };
}

export default { render };
