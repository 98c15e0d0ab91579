package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"runtime/pprof"
	"strings"
	"syscall"

	"codebreaker/internal/app"
)

// The servers. Each is this same program, started with its name in roleVariable.
const (
	product = "codebreaker"
	floor   = "floor"
	stock   = "stock"

	bystander = "bystander" // no server, but started like one

	roleVariable = "LOAD_SERVER"
	loopback     = "127.0.0.1:0"
	hostKeysDir  = "hostkeys"
)

// serveIfChild does not return in a server's process. The working directory is
// then the data directory.
func serveIfChild() {
	role := os.Getenv(roleVariable)
	switch role {
	case "":
		return
	case bystander:
		fmt.Fprintln(os.Stderr, playBystander(os.Args[1]))
		os.Exit(1)
	}
	go obeyDriver()
	if os.Getenv("GOGC") == "" { // the baselines get the real server's collector
		debug.SetGCPercent(app.ServerGCPercent)
	}
	if role == product {
		ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
		os.Exit(app.Run(ctx, app.Process{
			Args: append([]string{"serve", "--listen", loopback, "--data-dir", "."}, os.Args[1:]...),
			Env:  os.Environ(), Stdout: os.Stdout, Stderr: os.Stderr,
		}))
	}
	fmt.Fprintln(os.Stderr, serveBaseline(role))
	os.Exit(1)
}

// The driver's orders, one a line. Each is answered with answerPrefix and the
// numbers of a goMemory.
const (
	reportMemory = "memory"
	shrinkStacks = "shrink"
	beginProfile = "begin" // and the path, less its ending
	endProfile   = "end"

	answerPrefix = "memory:"
)

// obeyDriver ends the process with its input, so that no server outlives the driver.
func obeyDriver() {
	var finishProfile func() error
	for orders := bufio.NewScanner(os.Stdin); orders.Scan(); {
		var err error
		switch order, path, _ := strings.Cut(orders.Text(), " "); order {
		case shrinkStacks:
			for range 4 { // each collection at most halves a stack
				runtime.GC()
			}
		case beginProfile:
			finishProfile, err = startProfile(path)
		case endProfile:
			err = finishProfile()
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			break
		}
		held := runtimeMetric("/memory/classes/total:bytes") - runtimeMetric("/memory/classes/heap/released:bytes")
		stacks := runtimeMetric("/memory/classes/heap/stacks:bytes")
		fmt.Println(answerPrefix, runtimeMetric("/gc/heap/live:bytes"), held, stacks)
	}
	os.Exit(1)
}

// goMemory is in bytes. SQLite's page cache is no part of it.
type goMemory struct {
	live   float64 // the heap, as of the last collection
	held   float64 // all that the runtime has from the system
	stacks float64
}

func runtimeMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func startProfile(path string) (finish func() error, err error) {
	cpu, cpuErr := os.Create(path + ".cpu")
	heap, heapErr := os.Create(path + ".heap")
	if err := cmp.Or(cpuErr, heapErr); err != nil {
		return nil, err
	}
	return func() error {
		pprof.StopCPUProfile()
		return errors.Join(pprof.WriteHeapProfile(heap), heap.Close(), cpu.Close())
	}, pprof.StartCPUProfile(cpu)
}
