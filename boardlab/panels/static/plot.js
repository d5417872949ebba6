// The chart. Python sends plotly.js when a page first asks for it, and every panel on the page shares it.

const CHART_DELAY = 200; // The board is painted first, and quick presses share one redraw.
const STRIP = 7; // In em. A lower chart has room for its lines alone.

function makePlot(box, model, askForPlotly) {
  let timer = null, drawn = "", asked = false;

  async function draw() {
    timer = null;
    const figure = model.get("figure"), [width, height] = [box.clientWidth, box.clientHeight];
    if (!figure || !width || !height || drawn === `${width} ${height} ${figure}`) return;
    if (!window.boardlabPlotly) {
      if (!asked) askForPlotly();
      asked = true;
      return;
    }
    drawn = `${width} ${height} ${figure}`;
    const { data, layout } = JSON.parse(figure), { fontSize, fontFamily } = getComputedStyle(box);
    const font = { size: Math.round(parseFloat(fontSize) * 0.82), family: fontFamily };
    const settings = { displayModeBar: false, typesetMath: false };
    if (height < STRIP * parseFloat(fontSize)) {
      Object.assign(layout, { annotations: [], margin: { ...layout.margin, l: 24, r: 10, t: 6, b: 6 } });
      layout.xaxis.visible = false;
    }
    await (await window.boardlabPlotly).react(box, data, { ...layout, width, height, font }, settings);
  }

  function follow() {
    timer ??= setTimeout(draw, CHART_DELAY);
  }

  return {
    follow,
    load(source) {
      window.boardlabPlotly ??= import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })))
        .then(() => window.Plotly);
      follow();
    },
    stop() {
      clearTimeout(timer);
      window.boardlabPlotly?.then((plotly) => plotly.purge(box));
    },
  };
}
