// Plain lines: the menu command in a live region, with a text field.

function startLines() {
  const log = byId('log', HTMLElement), field = byId('line', HTMLInputElement);
  const add = (/** @type {string} */ className, /** @type {string} */ text) => {
    const kept = 2000;
    log.append(make('p', className, text));
    if (log.children.length > kept) log.firstElementChild?.remove();
    log.scrollTop = log.scrollHeight;
  };
  const link = new Link({
    query: () => ({link: '/lines', place: history.state?.place ?? ''}),
    opened() {},
    frame({place}) {
      if (place !== undefined) history.replaceState({place}, '');
    },
    print(text) {
      link.failures = 0;
      for (const line of withoutProgramName(text).split('\n')) if (line.trim()) add('', line);
    },
    end() { add('', 'The connection has ended. Send any answer to start again.'); },
  });
  byId('answer', HTMLFormElement).addEventListener('submit', event => {
    event.preventDefault();
    if (link.ended) return location.reload();
    if (link.socket?.readyState !== WebSocket.OPEN) return;
    add('own', field.value);
    log.lastElementChild?.setAttribute('aria-hidden', 'true'); // a screen reader has just read it out
    link.sendText(`${field.value}\n`);
    field.value = '';
  });
  field.focus();
  link.connect();
}
