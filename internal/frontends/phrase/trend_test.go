package phrase

import (
	"fmt"
	"testing"
)

func TestTrendChart(t *testing.T) {
	for _, c := range []struct {
		values []float64
		width  int
		ascii  bool
		want   string
	}{
		{[]float64{10, 7, 4}, 3, false, `["10.0" " 4.0"] ["█▁" "██▁"]`},
		{[]float64{5, 4}, 4, true, `["5.0" "4.0"] ["##" "##.."]`},
		{[]float64{4, 4, 4, 4, 5}, 2, true, `["5.0" "4.0"] [" #" ".#"]`},
		{[]float64{4.4, 4.4}, 2, true, `["4.9" "4.4"] ["" ".."]`},
	} {
		labels, rows := TrendChart(c.values, c.width, 2, c.ascii)
		if got := fmt.Sprintf("%q %q", labels, rows); got != c.want {
			t.Errorf("%v: got %s, want %s", c.values, got, c.want)
		}
	}
}
