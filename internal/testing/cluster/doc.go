// Package cluster holds only tests and benchmarks: real server processes that
// share a real PostgreSQL, behind real HAProxy with deploy/haproxy.cfg.
package cluster
