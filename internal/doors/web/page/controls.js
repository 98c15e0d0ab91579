// The controls are the buttons under the grid, and the text field over it.

/** @type {Record<string, string>} */
const keyFaces = {left: '←', right: '→', up: '↑', down: '↓', backspace: '⌫'};

/** @param {string} className @param {() => void} action @param {(Node | string)[]} label */
function button(className, action, ...label) {
  const element = make('button', `key ${className}`, ...label);
  element.type = 'button';
  element.addEventListener('click', action);
  return element;
}

/** @param {string} text */
function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
async function copy(text) {
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  if (copied) return true;
  // Only a page with TLS has the clipboard, and a classroom's own network may have none.
  const area = make('textarea', 'unseen', text);
  area.readOnly = true;
  (document.querySelector('dialog[open]') ?? document.body).append(area);
  area.select();
  const done = document.execCommand('copy');
  area.remove();
  return done;
}

/** @param {string} command */
async function download(command) {
  const answer = await fetch('/download', {method: 'POST', body: new URLSearchParams({command})}).catch(() => null);
  if (!answer?.ok) return showStatus(await answer?.text() ?? 'The server did not answer.', 8);
  const file = await answer.blob().catch(() => null);
  if (!file) return showStatus('The download broke off. Try again.', 8);
  const link = make('a', '');
  link.href = URL.createObjectURL(file);
  link.download = answer.headers.get('Content-Disposition')?.split('=')[1] ?? '';
  link.click();
}

/** @param {Offer} offer */
async function take(offer) {
  if (offer.download) await download(offer.download);
  else showStatus(await copy(offer.copy ?? '') ? 'Copied' : 'This browser would not copy it.', 2);
}

/** @param {Card} card */
function drawCard({title, name, code = ''}) {
  return make('section', '', make('h2', '', name), make('p', '', title),
    make('p', '', `Open ${location.origin}/sign-in and type:`), make('p', '', make('code', '', code)),
    make('p', '', 'Keep this code to yourself.'));
}

/**
 * Returns those of the screen's cards whose code this tab has been shown. The server cannot show a code twice, so the
 * codes have to outlast a reload here.
 * @param {Card[]} cards
 */
function printableCards(cards) {
  return cards.flatMap(card => {
    if (card.code) sessionStorage.setItem(card.id, card.code);
    const code = sessionStorage.getItem(card.id);
    return code ? [{...card, code}] : [];
  });
}

class Dock {
  element = byId('dock', HTMLElement);
  field = byId('field', HTMLInputElement);
  /** @type {Field | undefined} */
  asked;
  drawn = '';

  /** @param {Link} link @param {(label: string) => void} askForLines */
  constructor(link, askForLines) {
    this.link = link;
    this.askForLines = askForLines;
    // The whole text is sent each time, as a phone's keyboard changes words that it has already typed.
    this.field.addEventListener('input', () => link.send({key: 'ctrl+u', text: this.field.value.slice(0, 4000)}));
    addEventListener('resize', () => { this.element.style.minHeight = ''; });
  }

  /** @param {string} key */
  press(key) {
    this.link.send({key});
    if (key === 'enter' && !this.field.hidden) this.field.select(); // if it is refused, typing replaces it
  }

  /** @param {Controls} controls */
  show(controls) {
    const {pegs = [], buttons = [], offers = [], field} = controls, cards = printableCards(controls.cards ?? []);
    this.showField(field);
    // A button that is replaced under a finger loses the tap.
    const drawing = JSON.stringify([pegs, buttons, offers, cards, field?.lines]);
    if (drawing === this.drawn) return;
    this.drawn = drawing;
    // Notes and questions have fewer buttons than the game. The pegs must not move under the finger for that.
    const keepsPegs = pegs.length > 0 && byId('pad', HTMLElement).hasChildNodes();
    this.element.style.minHeight = keepsPegs ? `${this.element.getBoundingClientRect().height}px` : '';

    const inPad = (/** @type {Button} */ {keys}) => pegs.length > 0 && ['enter', 'backspace'].includes(keys.join());
    const isBack = (/** @type {Button} */ {keys}) => keys[0] === 'esc';
    byId('pad', HTMLElement).replaceChildren(...pegs.length > 0 ? this.pad(pegs, buttons) : []);
    byId('cards', HTMLElement).replaceChildren(...cards.map(drawCard));
    byId('hints', HTMLElement).replaceChildren(
      ...buttons.filter(isBack).map(hint => this.hint(hint, buttons)),
      ...offers.map(offer => button('offer', () => take(offer), offer.label)),
      ...cards.length > 0 ? [button('offer', () => print(), 'Print cards')] : [],
      ...field?.lines ? [button('offer', () => this.askForLines(field.label), 'Type or paste')] : [],
      ...buttons.filter(hint => !inPad(hint) && !isBack(hint)).map(hint => this.hint(hint, buttons)));
  }

  /** @param {Run[]} pegs @param {Button[]} buttons */
  pad(pegs, buttons) {
    const keys = make('div', 'pegs', ...pegs.map(peg => {
      const key = button('', () => this.press(peg.text), peg.text);
      setColors(key, peg);
      return key;
    }));
    // The style chooses between these, since the device may be turned.
    keys.style.setProperty('--all', String(pegs.length));
    keys.style.setProperty('--few', String(Math.ceil(pegs.length / Math.ceil(pegs.length / 7))));
    const erase = button('', () => this.press('backspace'), keyFaces.backspace);
    erase.setAttribute('aria-label', 'Erase');
    const does = buttons.find(hint => hint.keys[0] === 'enter')?.does ?? 'enter';
    return [keys, make('div', 'actions', erase, button('main', () => this.press('enter'), capitalized(does)))];
  }

  /** @param {Button} hint @param {Button[]} all */
  hint({keys, does}, all) {
    if (keys.length === 1) {
      // In a list, a tap on a line opens it. In a form, which has left and right too, only Enter does.
      const inList = all.some(other => other.does === 'choose') && !all.some(other => other.keys.includes('left'));
      const isMain = keys[0] === 'enter' && !(inList && does === 'open');
      return button(isMain ? 'main' : '', () => this.press(keys[0]), make('kbd', '', keys[0]), capitalized(does));
    }
    return make('span', 'set', ...keys.map(key => {
      const element = button('', () => this.press(key), keyFaces[key] ?? key);
      element.title = `${capitalized(does)}: ${key}`;
      element.setAttribute('aria-label', element.title);
      return element;
    }));
  }

  /** @param {Field | undefined} field */
  showField(field) {
    const isNew = field?.label !== this.asked?.label;
    this.asked = field;
    this.field.hidden = !field || field.lines;
    if (!field || !isNew) return;
    this.field.type = field.masked ? 'password' : 'text';
    this.field.value = field.text;
    this.field.setAttribute('aria-label', field.label);
    this.placeField();
    this.field.focus();
  }

  /** Lays the field over its cells. */
  placeField() {
    const cells = this.field.hidden ? [] : document.querySelectorAll('#grid .field span');
    if (cells.length === 0) return;
    const stage = byId('stage', HTMLElement).getBoundingClientRect();
    const first = cells[0].getBoundingClientRect(), last = cells[cells.length - 1].getBoundingClientRect();
    Object.assign(this.field.style, {
      left: `${first.left - stage.left}px`, top: `${first.top - stage.top}px`,
      width: `${last.right - first.left}px`, height: `${first.height}px`,
    });
  }
}
