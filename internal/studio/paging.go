package studio

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

const (
	pageRows = 50
	// lastPage keeps an offset from overflowing.
	lastPage = 10_000_000
)

// link adds pairs of a name and a value to a URL's query. An empty value takes its name out.
func link(target string, pairs ...any) string {
	path, rawQuery, _ := strings.Cut(target, "?")
	query, _ := url.ParseQuery(rawQuery) // What cannot be read is dropped, as it is for the page itself.
	for i := 0; i+1 < len(pairs); i += 2 {
		name, value := fmt.Sprint(pairs[i]), fmt.Sprint(pairs[i+1])
		if query.Set(name, value); value == "" {
			query.Del(name)
		}
	}
	if len(query) == 0 {
		return path
	}
	return path + "?" + readable.Replace(query.Encode())
}

// readable restores characters that a query may hold, and that names of arms are full of.
var readable = strings.NewReplacer("%3A", ":", "%2F", "/", "%40", "@")

func runURL(id string, below ...string) string {
	return strings.Join(append([]string{"/runs", url.PathEscape(id)}, below...), "/")
}

// pager is a place in a list.
type pager struct {
	// First and Last count from 1.
	First, Last, Total int
	Previous, Next     string
}

// offsetOf is where the page that was asked for starts.
func offsetOf(r *http.Request, size int) int {
	number, _ := strconv.Atoi(r.URL.Query().Get("page"))
	return (min(max(number, 1), lastPage) - 1) * size
}

// withinList moves an offset that is past the end to the last page, since lists shrink and links stay.
func withinList(offset, size, total int) int {
	return min(offset, max(0, total-1)/size*size)
}

func pagerAt(r *http.Request, offset, size, total int) pager {
	p := pager{First: offset + 1, Last: min(offset+size, total), Total: total}
	if offset > 0 {
		p.Previous = link(r.URL.RequestURI(), "page", offset/size)
	}
	if p.Last < total {
		p.Next = link(r.URL.RequestURI(), "page", offset/size+2)
	}
	return p
}

func pageOf[T any](r *http.Request, items []T, size int) ([]T, pager) {
	p := pagerAt(r, withinList(offsetOf(r, size), size, len(items)), size, len(items))
	return items[p.First-1 : p.Last], p
}

// choice is one link of a set, such as a tab or a filter.
type choice struct {
	Label, URL string
	// Count is nil if it has none to show.
	Count   *int
	Current bool
}

// filterChoice sets one parameter of the page, and goes back to its first rows.
func filterChoice(r *http.Request, name, value, label string, count *int) choice {
	return choice{label, link(r.URL.RequestURI(), name, value, "page", ""), count, r.URL.Query().Get(name) == value}
}

// keep is the items that fit. Unlike slices.DeleteFunc, it leaves a cached list as it is.
func keep[T any](items []T, fits func(T) bool) (kept []T) {
	for _, item := range items {
		if fits(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func firstOf[T any](items []T, most int) []T {
	return items[:min(most, len(items))]
}

// mentions reports whether text holds every word of a search.
func mentions(text, search string) bool {
	for word := range strings.FieldsSeq(search) {
		if !strings.Contains(strings.ToLower(text), strings.ToLower(word)) {
			return false
		}
	}
	return true
}
