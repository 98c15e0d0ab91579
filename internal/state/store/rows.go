package store

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A row is read into a struct, whose fields take a query's columns in order. So a new column of
// a table needs only a field, which also puts it in the table's SELECT, INSERT and export.
//
// A field's column is its name in snake case, unless a db tag gives another. Fields that a query
// works out have the tag db:"-", and come last.

// layout is how one type of row is stored.
type layout struct {
	fields  [][]int  // for reflect.Value.FieldByIndex
	columns []string // of the fields that are stored
}

var (
	layouts   sync.Map // reflect.Type to layout
	wordBreak = regexp.MustCompile(`([a-z])([A-Z])`)
)

func layoutOf(row reflect.Type) (l layout) {
	if known, found := layouts.Load(row); found {
		return known.(layout)
	}
	for _, field := range reflect.VisibleFields(row) {
		if field.Anonymous {
			continue
		}
		l.fields = append(l.fields, field.Index)
		column := cmp.Or(field.Tag.Get("db"), strings.ToLower(wordBreak.ReplaceAllString(field.Name, "${1}_$2")))
		if column != "-" {
			l.columns = append(l.columns, column)
		}
	}
	layouts.Store(row, l)
	return l
}

// fieldsOf takes a pointer to a row, and points to each of its fields. A single value is its own one field.
func fieldsOf(row any) []any {
	value := reflect.ValueOf(row).Elem()
	if _, isTime := row.(*time.Time); isTime || value.Kind() != reflect.Struct {
		return toColumns([]any{row})
	}
	indexes := layoutOf(value.Type()).fields
	fields := make([]any, len(indexes))
	for i, index := range indexes {
		fields[i] = value.FieldByIndex(index).Addr().Interface()
	}
	return toColumns(fields)
}

// storedFields returns a row's columns, and a pointer to the field of each.
func storedFields(row any) (columns []string, fields []any) {
	columns = slices.Clone(layoutOf(reflect.TypeOf(row).Elem()).columns)
	return columns, fieldsOf(row)[:len(columns)]
}

// columnsOf lists a row's columns for a SELECT.
func columnsOf[T any]() string { return strings.Join(layoutOf(reflect.TypeFor[T]()).columns, ", ") }

// selectFrom begins a query of a table's whole rows.
func selectFrom[T any](table string) string {
	return `SELECT ` + columnsOf[T]() + ` FROM ` + table + ` `
}

// each streams a query's rows.
func each[T any](tx *Tx, visit func(T), query string, args ...any) {
	var row T
	tx.scan(fieldsOf(&row), func() { visit(row) }, query, args...)
}

func all[T any](tx *Tx, query string, args ...any) (rows []T) {
	each(tx, func(row T) { rows = append(rows, row) }, query, args...)
	return rows
}

func one[T any](tx *Tx, query string, args ...any) (only T, found bool) {
	each(tx, func(row T) { only, found = row, true }, query, args...)
	return only, found
}

// scalar returns a query's only row, or the zero value if there is none.
func scalar[T any](tx *Tx, query string, args ...any) T {
	value, _ := one[T](tx, query, args...)
	return value
}

// What an insert does about a duplicate.
const (
	orFail = ``
	orSkip = `ON CONFLICT DO NOTHING`
)

// insert adds the row that it is given a pointer to, and reports whether it did.
func (tx *Tx) insert(table string, row any, onConflict string) bool {
	columns, fields := storedFields(row)
	return tx.insertValues(table, columns, fields, onConflict)
}

// put adds a row, or replaces the one with the same key. That keeps its values in any columns named.
func (tx *Tx) put(table string, row any, key string, kept ...string) {
	columns, fields := storedFields(row)
	kept = append(strings.Split(key, ", "), kept...)
	var changes []string
	for _, column := range columns {
		if !slices.Contains(kept, column) {
			changes = append(changes, column+` = excluded.`+column)
		}
	}
	tx.insertValues(table, columns, fields, `ON CONFLICT (`+key+`) DO UPDATE SET `+strings.Join(changes, ", "))
}

// insertValues adds as many rows as values fills.
func (tx *Tx) insertValues(table string, columns []string, values []any, onConflict string) bool {
	var rows []string
	for row := range slices.Chunk(placeholders(len(values)), len(columns)) {
		rows = append(rows, `(`+strings.Join(row, ", ")+`)`)
	}
	into := table + ` (` + strings.Join(columns, ", ") + `)`
	return tx.exec(`INSERT INTO `+into+` VALUES `+strings.Join(rows, ", ")+` `+onConflict, values...) > 0
}

// placeholders is $1 to $n.
func placeholders(n int) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = "$" + strconv.Itoa(i+1)
	}
	return all
}
