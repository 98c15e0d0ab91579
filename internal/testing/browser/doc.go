// Package browser tests the web door in a real Chromium, with a mouse and with touch. One browser serves all the
// tests, and each visitor has cookies of its own. AXE_CORE names axe-core's axe.min.js, which comes from npm.
package browser
