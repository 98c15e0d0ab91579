// Package examples runs the examples in README.md and docs through a real shell and real ssh.
//
// An example is a line in a code block, with or without a "$ " prompt, that starts with ssh, codebreaker or one of
// the small tools that go with them. It must exit with status 0, unless the page shows a "codebreaker: " error under
// it. A server must start. Lines with sudo are left out, as they need another machine or root.
//
// Every host is the test's server. ROOM is a new assignment of the reader's that Ann and Ben have joined, and GAME is
// a game that the reader has finished. A page has one working directory, where its Python block is bot.py, and a
// variable that one line sets holds for the rest of the page. CLASS is a new class of the reader's with Ann and Ben
// in it, PUPIL-CODE signs in as Ann, and a player called colleague and a roster.csv exist.
package examples
