# deploy/package runs nfpm on this, in a directory laid out like a release archive.
name: codebreaker
version: ${VERSION}
arch: ${ARCH}
section: games
priority: optional
maintainer: The Codebreaker Authors
license: MIT
description: |-
  Mastermind and Master Mild over SSH
  A game server with leaderboards, a daily puzzle, races and a solver that
  teaches. Players need nothing but an ssh client.
depends:
  - init-system-helpers
  - passwd
  - procps # /bin/kill, for ExecReload
umask: 0o022
contents:
  - src: codebreaker
    dst: /usr/bin/codebreaker
  - src: deploy/codebreaker.service
    dst: /lib/systemd/system/codebreaker.service
  - src: deploy/codebreaker.env
    dst: /etc/codebreaker/codebreaker.env
    type: config|noreplace
    file_info:
      mode: 0o600 # it may come to hold a database password
  - src: LICENSE
    dst: /usr/share/doc/codebreaker/copyright
  - src: THIRD_PARTY_LICENSES
    dst: /usr/share/doc/codebreaker/THIRD_PARTY_LICENSES
  - src: docs
    dst: /usr/share/doc/codebreaker/docs
  - src: deploy/*.c*
    dst: /usr/share/doc/codebreaker/deploy
scripts:
  postinstall: ../deb/postinst
  preremove: ../deb/prerm
  postremove: ../deb/postrm
