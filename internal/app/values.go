package app

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"codebreaker/internal/state/jobs"
	"codebreaker/internal/tools/typed"
)

// The functions here turn a flag's text into its value.

func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(typed.Fold(text))
	if err != nil || count < 1 {
		return 0, errors.New("give a whole number, 1 or more")
	}
	return count, nil
}

func parseTimeout(text string) (time.Duration, error) {
	timeout, err := time.ParseDuration(typed.Fold(text))
	if err != nil || timeout < 0 {
		return 0, errors.New("give a time like 90s, 30m or 2h, or 0 for no limit")
	}
	return timeout, nil
}

func parseChoice[T any](choices map[string]T) func(string) (T, error) {
	return func(text string) (T, error) {
		choice, ok := choices[strings.ToLower(typed.Fold(text))]
		if !ok {
			return choice, fmt.Errorf("give one of %s", strings.Join(slices.Sorted(maps.Keys(choices)), ", "))
		}
		return choice, nil
	}
}

func parseListenAddress(text string) (string, error) {
	text = typed.FoldSigns(text)
	_, port, err := net.SplitHostPort(text)
	if err != nil || !isPort(port) {
		return "", errors.New("give host:port or :port, like :2222, 127.0.0.1:2222 or [::1]:2222")
	}
	return text, nil
}

// optional lets an empty flag switch off what a variable switched on.
func optional[T any](parse func(string) (T, error)) func(string) (T, error) {
	return func(text string) (off T, _ error) {
		if text == "" {
			return off, nil
		}
		return parse(text)
	}
}

// parsePublicAddress returns host:port. Without a port, it is SSH's own.
func parsePublicAddress(text string) (string, error) {
	text = typed.FoldSigns(text)
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = strings.Trim(text, "[]"), "22"
	}
	_, notIP := netip.ParseAddr(host)
	isName := host != "" && host[0] != '-' && !strings.ContainsFunc(host, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_", r)
	})
	if (notIP != nil && !isName) || !isPort(port) || port == "0" {
		return "", errors.New("give host:port, like play.example.org:2222")
	}
	return net.JoinHostPort(host, port), nil
}

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil
}

// addProxies takes CIDRs or single addresses, between commas. The flag may be repeated.
func (f *serveFlags) addProxies(text string) error {
	for word := range strings.FieldsSeq(strings.ReplaceAll(typed.Fold(text), ",", " ")) {
		network, ok := typed.ParseNetwork(word)
		if !ok {
			return fmt.Errorf("%s is not a network like 10.0.0.0/8, or an address", typed.Quote(word))
		}
		f.trustedProxies = append(f.trustedProxies, network)
	}
	return nil
}

func parseRetain(text string) (time.Duration, error) {
	retain, err := typed.ParseDuration(text)
	if err != nil || retain < jobs.MinRetain {
		return 0, errors.New("must be at least a day and under 100 years, with its unit, like 180d or 26w; " +
			"a month is 30d, and a year 365d")
	}
	return retain, nil
}
