// The grid draws rows of runs. Lines, blocks and pins are shapes, since no font fills a cell exactly.

/** @type {Record<string, string>} */
const shapes = {
  '─': 'left right', '│': 'up down', '├': 'up down right', '┤': 'up down left', '┬': 'left right down',
  '┴': 'left right up', '┼': 'left right up down',
  '╭': 'corner nw', '╮': 'corner ne', '╰': 'corner sw', '╯': 'corner se', '●': 'pin solid', '○': 'pin',
};

/** Returns the background that draws a block element, or ''. @param {string} glyph */
function blockOf(glyph) {
  const eighths = glyph.charCodeAt(0) - 0x2580;
  /** @param {string} side @param {number} part */
  const fill = (side, part) => `linear-gradient(to ${side}, currentColor ${part * 12.5}%, transparent 0)`;
  if (eighths === 0) return fill('bottom', 4);
  if (eighths > 0 && eighths <= 8) return fill('top', eighths);
  return eighths > 8 && eighths < 16 ? fill('right', 16 - eighths) : '';
}

/** @param {HTMLElement} element @param {Run} run */
function setColors(element, {fg, bg, reverse}) {
  if (reverse) [fg, bg] = [bg ?? 'var(--paper)', fg ?? 'var(--ink)'];
  if (fg) element.style.setProperty('--fg', fg);
  if (bg) element.style.setProperty('--bg', bg);
}

/** A peg is a symbol on a color, with a space or a mark on each side. @param {Run} run */
function isPegs({bg, text}) {
  return bg !== undefined && /^([ [=][\w?*][ \]=])+$/.test(text);
}

/** Equal pegs that touch arrive as one run, but each has its own shape. @param {Run} run */
function eachPeg(run) {
  return isPegs(run) ? (run.text.match(/.../g) ?? []).map(text => ({...run, text, width: 3})) : [run];
}

/** @param {Run} run @param {Run | undefined} before */
function drawRun(run, before) {
  const span = make('span', run.bold ? 'bold' : '', run.text);
  const first = run.text[0], block = blockOf(first), classes = span.classList;
  span.style.setProperty('--n', String(run.width));
  setColors(span, run);
  if (block) {
    classes.add('drawn');
    span.style.backgroundImage = block;
  } else if (first in shapes) {
    classes.add('drawn', ...shapes[first].split(' '));
    classes.toggle('apart', before !== undefined && before.bg === run.bg && before.text.endsWith(' '));
    if (run.bg && first === '○') classes.add('solid'); // a white pin, in its tray
  } else {
    if (first > '~') classes.add(/^\p{L}/u.test(run.text) ? 'letters' : 'glyph');
    if (run.fg && !run.bg) classes.add('tinted');
    if (isPegs(run)) classes.add('peg');
  }
  return span;
}

/** Rounds a size down to whole pixels of the device. @param {number} size */
function whole(size) {
  return Math.floor(size * devicePixelRatio) / devicePixelRatio;
}

class Grid {
  stage = byId('stage', HTMLElement);
  element = byId('grid', HTMLElement);
  width = 0;
  height = 0;
  /** The least and the most height of a row, in pixels. */
  rowHeights = [0, 0];

  /** Chooses the cells for the window, and returns whether their number has changed. */
  fit() {
    const {clientWidth, clientHeight} = this.stage;
    // A phone gets the narrowest screen, in tall cells. Anything else gets at least 80 columns, in cells that
    // are two squares, and a large window gets the 38 lines or so that larger pegs need.
    const narrow = clientWidth < 600;
    const wanted = narrow ? clientWidth / 40 : Math.min(clientWidth / 80, Math.max(innerHeight / 86, 10));
    const w = whole(Math.min(wanted, clientHeight / 30));
    const tall = Math.min((innerHeight - 220) / 21, clientHeight / 15, 3 * w);
    const h = narrow ? Math.max(2 * whole(tall / 2), 2 * w) : 2 * w;
    const width = Math.floor(clientWidth / w + 0.01), height = Math.floor(clientHeight / h + 0.01);

    const style = this.element.style, pen = document.createElement('canvas').getContext('2d');
    if (pen) {
      pen.font = `1000px ${getComputedStyle(this.element).fontFamily}`;
      style.fontSize = `${w * 1000 / pen.measureText('0').width}px`;
    }
    style.marginLeft = `${whole(Math.max(clientWidth - width * w, 0) / 2)}px`;
    this.stage.style.setProperty('--w', `${w}px`);
    this.rowHeights = [h, !narrow && innerHeight > innerWidth ? 3 * w : h];
    const changed = width !== this.width || height !== this.height;
    [this.width, this.height] = [width, height];
    this.stretch();
    return changed;
  }

  /** An upright tablet has twice the rows that most screens need, so there the rows grow into the spare height. */
  stretch() {
    // The server centers a screen. Its margin gives a height that does not change as messages come and go.
    const margin = [...this.element.children].findIndex(row => row.hasChildNodes());
    const filling = this.stage.clientHeight / Math.max(this.height - 2 * margin, 1), [least, most] = this.rowHeights;
    this.stage.style.setProperty('--h', `${Math.max(least, 2 * whole(Math.min(filling, most) / 2))}px`);
  }

  /** @param {number} y @param {Run[]} runs */
  drawRow(y, runs) {
    while (this.element.children.length <= y) this.element.append(make('div', ''));
    const row = make('div', '');
    /** @type {HTMLElement} */
    let parent = row;
    const blank = runs.every(run => !run.bg && !run.tap && !run.text.trim());
    for (const [x, run] of blank ? [] : runs.entries()) {
      if (run.tap !== runs[x - 1]?.tap) {
        parent = run.tap ? row.appendChild(this.target(run.tap, runs)) : row;
      }
      parent.append(...eachPeg(run).map(part => drawRun(part, runs[x - 1])));
    }
    row.classList.toggle('list', row.querySelector('button') !== null);
    this.element.children[y].replaceWith(row);
  }

  /** @param {number} tap @param {Run[]} row */
  target(tap, row) {
    if (String(tap) === document.body.dataset.field) return make('b', 'field');
    const runs = row.filter(run => run.tap === tap), button = make('button', '');
    // A line of a menu is as wide as the narrowest page. The arrows of a form are all in the color of a selection.
    button.classList.toggle('choice', runs.reduce((cells, run) => cells + run.width, 0) >= 38);
    button.classList.toggle('selected', /^[▸>]/.test(runs[0].text));
    if (runs.every(run => run.bg)) setColors(button, runs[0]);
    button.dataset.tap = String(tap);
    button.tabIndex = -1; // a keyboard has the arrows
    return button;
  }
}
