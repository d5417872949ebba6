// What is wrong with the labels of the boards on a page. Lengths are in the board's own units.
(least) => [...document.querySelectorAll(".bl-board")].flatMap((board) => {
  const faults = [];
  const { a: zoom, e: originX, f: originY } = board.getScreenCTM();
  const onBoard = (part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const [x0, x1] = [left, right].map((x) => (x - originX) / zoom);
    const [y0, y1] = [top, bottom].map((y) => (y - originY) / zoom);
    return { x0, x1, y0, y1 };
  };
  // A font's box is taller than its letters, which reach from the capitals down to the tails.
  const ink = (text) => {
    const size = parseFloat(getComputedStyle(text).fontSize), base = text.y.baseVal[0].value;
    const { x, width } = text.getBBox();
    return { x0: x, x1: x + width, y0: base - 0.73 * size, y1: base + 0.2 * size, size, text };
  };
  const meet = (one, other) => one.x0 < other.x1 && other.x0 < one.x1 && one.y0 < other.y1 && other.y0 < one.y1;
  const shapes = board.querySelectorAll(".bl-cell > :last-child");
  const pieces = [...board.querySelectorAll(".bl-piece")].map(onBoard);
  const lines = [];
  board.querySelectorAll(".bl-label").forEach((label, index) => {
    if (!label.children.length) faults.push(`missing: cell ${index}`);
    for (const line of [...label.children].map(ink)) {
      const corners = [line.x0, line.x1].flatMap((x) => [line.y0, line.y1].map((y) => new DOMPoint(x, y)));
      const wrong = {
        outside: !corners.every((corner) => shapes[index].isPointInFill(corner)),
        overlap: lines.some((other) => meet(line, other)),
        hidden: pieces.some((piece) => meet(line, piece)),
        small: line.size * zoom < (line.text.matches(".bl-note") ? least.note : least.label) - 0.01,
        cut: line.text.textContent.endsWith("…"),
      };
      for (const fault in wrong) if (wrong[fault]) faults.push(`${fault}: ${line.text.textContent}`);
      lines.push(line);
    }
  });
  return lines.length ? faults : ["no labels"];
})
