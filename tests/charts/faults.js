// The labels of these charts that cover a line or another label, or leave their chart.
(charts) => charts.flatMap((chart) => {
  const points = [...chart.querySelectorAll(".scatterlayer .js-line")].flatMap((line) => {
    if (!parseFloat(line.style.strokeWidth)) return []; // The edge of a band.
    const matrix = line.getScreenCTM();
    const corners = line.getAttribute("d").slice(1).split("L").map((pair) => new DOMPoint(...pair.split(",")).matrixTransform(matrix));
    return corners.slice(1).flatMap((to, at) => Array.from({ length: 40 }, (_, step) => ({
      x: to.x + ((corners[at].x - to.x) * step) / 40,
      y: to.y + ((corners[at].y - to.y) * step) / 40,
    })));
  });
  const whiskers = [...chart.querySelectorAll(".scatterlayer .errorbar path")].map((part) => part.getBoundingClientRect());
  const parts = ".annotation, .gtitle, .gtitle-subtitle, .xtitle, .ytitle, .legendtext, [class$=tick] text";
  const labels = [...chart.querySelectorAll(parts)]
    .filter((part) => /[\p{L}\d]/u.test(part.textContent))
    .map((part) => {
      const isCallout = Boolean(part.querySelector(".annotation-arrow-g"));
      const box = (part.querySelector(isCallout ? "rect.bg" : "text") ?? part).getBoundingClientRect();
      return { words: part.textContent.slice(0, 40), isCallout, box };
    });
  const frame = chart.getBoundingClientRect(), faults = [];
  for (const [at, { words, isCallout, box }] of labels.entries()) {
    const { left, right, top, bottom } = box;
    if (left < frame.left - 1 || right > frame.right + 1 || top < frame.top - 1 || bottom > frame.bottom + 1) faults.push(`outside: ${words}`);
    if (isCallout && points.some(({ x, y }) => left < x && x < right && top < y && y < bottom)) faults.push(`on a line: ${words}`);
    if (isCallout && whiskers.some((bar) => left < bar.right && bar.left < right && top < bar.bottom && bar.top < bottom)) faults.push(`on an error bar: ${words}`);
    for (const other of labels.slice(at + 1)) {
      const across = Math.min(right, other.box.right) - Math.max(left, other.box.left);
      const down = Math.min(bottom, other.box.bottom) - Math.max(top, other.box.top);
      if (across > 1 && down > 3) faults.push(`overlap: ${words} and ${other.words}`);
    }
  }
  return faults;
})
