const charts = [...document.querySelectorAll(".chart")];
let arrange = () => {}; // Slides change a figure's layout to fit.

// Each chart's figure is kept as text beside it, so that a redraw can start from a clean copy.
function figureOf(chart) {
  return JSON.parse(chart.nextElementSibling.textContent);
}

function draw(chart, figure) {
  arrange(chart, figure);
  chart.style.height = `${figure.layout.height ?? 450}px`;
  return Plotly.react(chart, figure.data, figure.layout, { responsive: !figure.layout.width, displayModeBar: false });
}

// What is typed outlasts a reload, and the next class opens the file clean.
function remember(values, address) {
  try {
    history.replaceState({ ...history.state, ...values }, "", address);
  } catch {
    // A sandboxed page has no history of its own to keep it in.
  }
}

addEventListener("DOMContentLoaded", () => charts.forEach((chart) => chart.data || draw(chart, figureOf(chart))));
