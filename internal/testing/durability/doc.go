// Package durability holds only tests. They kill the real program and break its
// store, check that nothing acknowledged is lost, and open the data of earlier
// versions. Its benchmarks measure what the store costs.
package durability
