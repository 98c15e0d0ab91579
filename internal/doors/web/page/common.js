'use strict';
// The scripts of this directory are joined in the order of their names. start.js comes last.

/**
 * @typedef {{text: string, width: number, fg?: string, bg?: string, bold?: boolean, reverse?: boolean, tap?: number}} Run
 * @typedef {{keys: string[], does: string}} Button
 * @typedef {{label: string, text: string, masked: boolean, lines: boolean}} Field
 * @typedef {{label: string, copy?: string, download?: string}} Offer
 * @typedef {{id: string, title: string, name: string, code?: string}} Card
 * @typedef {{pegs?: Run[], buttons?: Button[], field?: Field, offers?: Offer[], cards?: Card[],
 *   place: string, url: string, code?: string}} Controls
 * @typedef {{rows?: Record<string, Run[]>, controls?: Controls, place?: string,
 *   end?: {failed: boolean, retry: boolean}}} Frame
 * @typedef {{key?: string, text?: string, tap?: number, width?: number, height?: number}} Input
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * Makes an element. Strings become text, and never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

let statusTimer = 0;

/** @param {string} text @param {number} [seconds] how long it stays, if not until the next */
function showStatus(text, seconds) {
  clearTimeout(statusTimer);
  byId('status', HTMLElement).textContent = text;
  if (seconds) statusTimer = setTimeout(() => showStatus(''), seconds * 1000);
}

/** Tells the other tabs that someone has signed in or out. */
const accountNews = 'BroadcastChannel' in window ? new BroadcastChannel('account') : null;

/**
 * The WebSocket, which comes back by itself. Nothing is sent twice, and what is typed while it is down is dropped.
 */
class Link {
  /** @type {WebSocket | null} */
  socket = null;
  failures = 0;
  ended = false;
  timer = 0;

  /**
   * @param {{query(): Record<string, string>, opened(): void, frame(frame: Frame): void, print(text: string): void,
   *   end(failed: boolean): void}} page
   */
  constructor(page) {
    this.page = page;
    // A phone that has slept may hold a socket that the server gave up long ago.
    const wake = () => {
      if (document.hidden || this.ended) return;
      if (this.socket) this.send({});
      else this.connect();
    };
    document.addEventListener('visibilitychange', wake);
    addEventListener('online', wake);
    accountNews?.addEventListener('message', () => {
      // The next person at this machine must not find the last one's grades or codes.
      for (const shown of document.querySelectorAll('#grid, #cards, #log')) shown.replaceChildren();
      sessionStorage.clear();
      this.stop('You have signed in or out in another tab.');
    });
  }

  connect() {
    this.hangUp();
    this.ended = false;
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/ws?${new URLSearchParams(this.page.query())}`);
    const decoder = new TextDecoder();
    this.socket = socket;
    socket.binaryType = 'arraybuffer';
    this.expectAnswer();
    socket.addEventListener('open', () => {
      document.body.classList.remove('offline');
      showStatus('');
      this.page.opened();
    });
    socket.addEventListener('message', ({data}) => {
      if (this.socket !== socket) return;
      clearTimeout(this.timer);
      this.timer = 0;
      if (typeof data === 'string') this.receive(JSON.parse(data));
      else this.page.print(decoder.decode(data, {stream: true}).replaceAll('\r', ''));
    });
    socket.addEventListener('close', () => this.socket === socket && this.findOutWhy());
  }

  /** @param {Frame} frame */
  receive(frame) {
    if (!frame.end) {
      this.failures = 0;
      this.page.frame(frame);
    } else if (frame.end.retry) {
      this.retry('The server is restarting. Your game is kept.');
    } else {
      this.hangUp();
      this.ended = true;
      this.page.end(frame.end.failed);
    }
  }

  /** @param {Input} input */
  send(input) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(input));
    if (this.timer) return;
    // A key need not change the screen, so silence after one is only a reason to ask.
    if (Object.keys(input).length === 0) this.expectAnswer();
    else this.timer = setTimeout(() => { this.timer = 0; this.send({}); }, 2000);
  }

  /** @param {string} text */
  sendText(text) {
    for (const piece of text.replace(/\r\n?/g, '\n').match(/[^]{1,4000}/gu) ?? []) this.send({text: piece});
  }

  expectAnswer() {
    this.timer = setTimeout(() => this.retry('Reconnecting…'), 10000);
  }

  hangUp() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.socket?.close();
    this.socket = null;
  }

  /** A script is not told why a WebSocket was refused, so it asks. */
  async findOutWhy() {
    this.hangUp();
    const answer = await fetch('/status').catch(() => null);
    const reason = answer?.headers.get('Content-Type')?.startsWith('text/plain') ? (await answer.text()).trim() : '';
    if (this.socket || this.ended) return;
    if (answer?.status === 401 && reason) location.reload();
    else if (answer?.status === 403 && reason) this.stop(reason);
    else if (answer?.ok && this.failures > 2) this.retry('The server is up, but something on the way blocks WebSockets.');
    else this.retry(reason || 'Reconnecting…');
  }

  /** @param {string} reason */
  retry(reason) {
    this.hangUp();
    document.body.classList.add('offline');
    showStatus(reason);
    // At random, so that a class does not come back all at once.
    const wait = Math.min(400 * 2 ** this.failures++, 6000) * (0.5 + Math.random() / 2);
    this.timer = setTimeout(() => this.connect(), wait);
  }

  /** @param {string} reason */
  stop(reason) {
    this.hangUp();
    this.ended = true;
    showStatus('');
    this.page.print(`${reason}\n`);
    this.page.end(true);
  }
}

/** Printed text has the program's name before a complaint, as a shell's user needs. @param {string} text */
function withoutProgramName(text) {
  return text.replace(/^codebreaker: (.)/gm, (_, first) => first.toUpperCase());
}
