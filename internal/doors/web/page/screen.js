// The full screen: it joins the grid, the controls and the link, and passes on keys, taps and swipes.

/** @type {Record<string, string>} */
const keyNames = {
  Enter: 'enter', Escape: 'esc', Backspace: 'backspace', Delete: 'delete', Home: 'home', End: 'end',
  ArrowUp: 'up', ArrowDown: 'down', ArrowLeft: 'left', ArrowRight: 'right', PageUp: 'pgup', PageDown: 'pgdown',
};

function startScreen() {
  const grid = new Grid(), ending = byId('ending', HTMLDialogElement), typing = byId('typing', HTMLDialogElement);
  let printed = '';
  const link = new Link({
    // The place is kept with the tab's history, so it outlasts a reload, and no other site can set it.
    query: () => ({link: location.pathname, place: history.state?.place ?? '', size: `${grid.width}x${grid.height}`}),
    opened() {
      printed = '';
      dock.asked = undefined;
      grid.element.replaceChildren();
      link.send({width: grid.width, height: grid.height});
    },
    frame({rows = {}, controls}) {
      for (const [y, runs] of Object.entries(rows)) grid.drawRow(Number(y), runs);
      grid.stretch();
      if (controls) {
        dock.show(controls);
        remember(controls);
      }
      dock.placeField();
    },
    print(text) { printed += text; },
    end(failed) {
      if (!failed) history.replaceState(null, '', '/');
      printed = withoutProgramName(printed).trim();
      byId('printed', HTMLElement).textContent = printed || 'You have left the game.';
      byId('copy', HTMLElement).hidden = failed || !printed;
      byId('again', HTMLElement).textContent = failed ? 'Try again' : 'Play';
      for (const way of ending.querySelectorAll('a')) way.hidden = !failed;
      byId('code', HTMLAnchorElement).search = backHere();
      document.body.classList.add('offline');
      ending.showModal();
    },
  });
  const askForText = (/** @type {string} */ label) => {
    byId('asked', HTMLElement).textContent = label;
    typing.returnValue = '';
    typing.showModal();
  };
  const dock = new Dock(link, askForText);

  ending.addEventListener('close', () => location.reload());
  byId('first', HTMLElement).addEventListener('click', () => history.replaceState(null, '', '/'));
  byId('again', HTMLElement).addEventListener('click', () => ending.close());
  byId('copy', HTMLElement).addEventListener('click', async () => {
    if (await copy(printed)) byId('copy', HTMLElement).textContent = 'Copied';
  });
  byId('type', HTMLElement).addEventListener('click', () => askForText('Type or paste text'));
  typing.addEventListener('close', () => {
    const area = byId('text', HTMLTextAreaElement);
    if (typing.returnValue === 'send') link.sendText(area.value);
    area.value = '';
  });
  listenToKeys(link, dock);
  listenToTouch(link, grid, dock);
  grid.fit();
  new ResizeObserver(() => {
    if (grid.fit()) link.send({width: grid.width, height: grid.height});
    dock.placeField();
  }).observe(grid.stage);
  link.connect();
}

/** Is the query with which a form comes back to this link. */
function backHere() {
  return new URLSearchParams({next: location.pathname}).toString();
}

/** Keeps what a reload needs to come back as the same player, to the same screen. @param {Controls} controls */
function remember({place, url, code}) {
  if (place && place !== history.state?.place) history.replaceState({place}, '', url);
  byId('account', HTMLAnchorElement).search = backHere();
  if (code) {
    fetch('/sign-in', {method: 'POST', body: new URLSearchParams({code}), redirect: 'manual'})
      .catch(() => showStatus('You will have to sign in again after a reload.', 8));
  }
}

/** Leaves Tab and the browser's own shortcuts alone. @param {Link} link @param {Dock} dock */
function listenToKeys(link, dock) {
  document.addEventListener('keydown', event => {
    const {key, target} = event;
    const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    const onButton = target instanceof Element && target.matches('a, button, summary') && ['Enter', ' '].includes(key);
    const inField = target === dock.field && !['Enter', 'Escape'].includes(key);
    const name = keyNames[key] ?? ([...key].length === 1 ? key : '');
    if (chord || onButton || inField || !name || event.isComposing || document.querySelector('dialog[open]')) return;
    if (!dock.field.hidden && !['Enter', 'Escape'].includes(key)) return dock.field.focus();
    event.preventDefault();
    dock.press(name);
  });
  document.addEventListener('paste', event => {
    if (event.target === dock.field || document.querySelector('dialog[open]')) return;
    link.sendText(event.clipboardData?.getData('text') ?? '');
  });
  // A click must not move the focus, or the next Enter would press that button again.
  document.addEventListener('mousedown', event => {
    if (event.target instanceof Element && event.target.closest('#grid button, #pad, #hints')) event.preventDefault();
  });
}

/** @param {Link} link @param {Grid} grid @param {Dock} dock */
function listenToTouch(link, grid, dock) {
  grid.element.addEventListener('click', ({target}) => {
    const tap = target instanceof Element && target.closest('button')?.dataset.tap;
    if (tap) link.send({tap: Number(tap)});
    else if (dock.asked?.lines) dock.askForLines(dock.asked.label);
  });
  document.addEventListener('click', ({target}) => {
    if (target instanceof Element && !target.closest('summary')) byId('more', HTMLDetailsElement).open = false;
  }, {capture: true});
  // Not the arrows, which on a board would change a peg.
  let moved = 0, lastY = 0;
  const scroll = (/** @type {number} */ by) => {
    moved += by;
    if (Math.abs(moved) < 100) return;
    link.send({key: moved > 0 ? 'pgdown' : 'pgup'});
    moved = 0;
  };
  const canScroll = () => /[↑↓] \d+ more/.test(grid.element.textContent ?? '');
  grid.stage.addEventListener('wheel', event => event.ctrlKey || canScroll() && scroll(event.deltaY), {passive: true});
  grid.stage.addEventListener('pointerdown', event => { [moved, lastY] = [0, event.clientY]; });
  grid.stage.addEventListener('pointermove', event => {
    if (event.pointerType !== 'touch' || !event.isPrimary) return;
    if (canScroll()) scroll(lastY - event.clientY);
    lastY = event.clientY;
  });
}
