# What a release holds. Run it through deploy/package, which sets VERSION and
# STAGE, and may replace the line of targets.
version: 2
project_name: codebreaker

release:
  disable: true

snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=auto]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    hooks:
      post:
        - cmd: deploy/licenses "{{ .Env.STAGE }}/licenses-{{ .Os }}-{{ .Arch }}/THIRD_PARTY_LICENSES"
          env: ["GOOS={{ .Os }}", "GOARCH={{ .Arch }}"]

archives:
  - name_template: "codebreaker_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [none] } # only compiled
    wrap_in_directory: true
    builds_info: { owner: root, group: root, mode: 0755 }
    files:
      - { src: LICENSE, info: &document { owner: root, group: root, mode: 0644 } }
      - { src: "{{ .Env.STAGE }}/licenses-{{ .Os }}-{{ .Arch }}/*", dst: ., info: *document }
      - { src: docs, info: *document }
      - { src: deploy/codebreaker.*, info: *document }
      - { src: deploy/port-22.conf, info: *document }
      - { src: deploy/haproxy.cfg, info: *document }
      - { src: deploy/Dockerfile, info: *document }

nfpms:
  - file_name_template: "codebreaker_{{ .Version }}_{{ .Arch }}"
    formats: [deb, rpm]
    section: games
    priority: optional
    maintainer: The Codebreaker Authors
    license: MIT
    description: |-
      Mastermind and Master Mild over SSH
      A game server with leaderboards, a daily puzzle, races and a solver that
      teaches. Players need nothing but an ssh client.
    umask: 0o022
    contents:
      - src: deploy/codebreaker.env
        dst: /etc/codebreaker/codebreaker.env
        type: config|noreplace
        file_info: { mode: 0600 } # it may come to hold a database password
      - { src: deploy/codebreaker.service, dst: /lib/systemd/system/codebreaker.service, packager: deb }
      - { src: deploy/codebreaker.service, dst: /usr/lib/systemd/system/codebreaker.service, packager: rpm }
      - { src: LICENSE, dst: /usr/share/doc/codebreaker/copyright }
      - src: "{{ .Env.STAGE }}/licenses-{{ .Os }}-{{ .Arch }}/THIRD_PARTY_LICENSES"
        dst: /usr/share/doc/codebreaker/THIRD_PARTY_LICENSES
      - { src: docs, dst: /usr/share/doc/codebreaker/docs, type: tree }
      - { src: deploy/codebreaker.*, dst: /usr/share/doc/codebreaker/deploy/ }
      - { src: deploy/port-22.conf, dst: /usr/share/doc/codebreaker/deploy/ }
      - { src: deploy/haproxy.cfg, dst: /usr/share/doc/codebreaker/deploy/ }
      - { src: deploy/Dockerfile, dst: /usr/share/doc/codebreaker/deploy/ }
      # rpm removes only the directories that a package lists.
      - { dst: /etc/codebreaker, type: dir }
      - { dst: /usr/share/doc/codebreaker, type: dir }
      - { dst: /usr/share/doc/codebreaker/deploy, type: dir }
    overrides:
      deb:
        dependencies: [init-system-helpers, passwd, procps]
        scripts: { postinstall: deploy/deb/postinst, preremove: deploy/deb/prerm, postremove: deploy/deb/postrm }
      rpm:
        # By file, because distributions name these packages differently.
        dependencies: [/bin/sh, /usr/bin/getent, /usr/bin/kill, /usr/sbin/useradd]
        scripts: { postinstall: deploy/rpm/post, preremove: deploy/rpm/preun, postremove: deploy/rpm/postun }

checksum:
  name_template: SHA256SUMS
