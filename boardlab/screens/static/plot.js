// Charts. plotly.js is large, so the host loads it only when a chart is in sight or soon will be, and once for the page.

const CHART_DELAY = 200; // The board is painted first, and quick presses share one redraw.
const STRIP = 7; // In em. A lower chart has room for its lines alone.
const PLOT_SETTINGS = { displayModeBar: false, typesetMath: false };

function makePlots(root, box, host) {
  const drawn = new WeakMap();
  let timer = null, figure = "", loading;
  const load = () => window.Plotly ?? (loading ??= host.loadPlotly());

  async function draw(element, text, adapt = (layout) => layout) {
    const [width, height] = [element.clientWidth, element.clientHeight], wanted = `${width} ${height} ${text}`;
    if (!text || !width || !height || drawn.get(element) === wanted) return;
    drawn.set(element, wanted);
    await load();
    const { data, layout } = JSON.parse(text);
    await window.Plotly.react(element, data, { ...adapt(layout), width, height }, PLOT_SETTINGS);
  }

  function fitTheGame(layout) {
    const { fontSize, fontFamily } = getComputedStyle(box);
    const fitting = layout.meta.find(({ width, height }) => width <= box.clientWidth && height <= box.clientHeight);
    layout.annotations.push(...(fitting?.labels ?? []));
    if (box.clientHeight < STRIP * parseFloat(fontSize)) {
      Object.assign(layout, { annotations: [], margin: { ...layout.margin, l: 24, r: 10, t: 6, b: 6 } });
      layout.xaxis.visible = false;
    }
    return { ...layout, font: { size: Math.round(parseFloat(fontSize) * 0.82), family: fontFamily } };
  }

  function fitThePage(layout) {
    if (!layout.title || !root.classList.contains("bp-phone")) return layout;
    return { ...layout, title: undefined, margin: { ...layout.margin, t: 16 } };
  }

  function drawAll() {
    timer = null;
    draw(box, figure, fitTheGame);
    for (const element of root.querySelectorAll("[data-figure]")) draw(element, element.dataset.figure, fitThePage);
  }

  return {
    load,
    follow(text = figure) {
      figure = text;
      timer ??= setTimeout(drawAll, figure ? CHART_DELAY : 0);
    },
    stop() {
      clearTimeout(timer);
      window.Plotly?.purge(box);
    },
  };
}
