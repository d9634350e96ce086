// Package serve is the live preview: it serves a project's site from memory as
// GitHub Pages would, and reloads open pages when the project changes.
//
// While the project has errors, pages show them over the last good site.
//
// Builds read through a [watch.Watcher], so the preview follows exactly the
// files that it was made from: this package has no list of them.
package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"changesite/internal/checkout"
	"changesite/internal/project"
	"changesite/internal/watch"
	"changesite/site"
)

// A Server previews one project. Drafts are part of the preview.
type Server struct {
	// Location is where the project is at first. A new config may move it.
	Location project.Location
	// Opener asks git and GitHub about the project.
	Opener checkout.Opener
	// Host is the name that was listened on. Besides it, only localhost and IP
	// addresses are answered to.
	Host string
	// Report is told of each build, and of a site that then fails to render. Calls do not overlap.
	Report func(Outcome)

	origin  string
	current atomic.Pointer[state]

	mu           sync.Mutex // orders the states and the reports
	lastRendered *site.Site // the last one of which every page is known to render
	reported     Outcome
}

// An Outcome is the result of a build: a site or an error.
type Outcome struct {
	Site *site.Site
	Err  error
	// GitHubErr is why the build went without the releases on GitHub.
	GitHubErr error
	// Location is the project's, from which diagnostics name their files.
	Location project.Location
	// URL is that of the home page.
	URL string
}

// Listen opens a port. If it is busy and not insisted on, one of the next is taken.
func Listen(ctx context.Context, host string, port int, insist bool) (net.Listener, error) {
	const tries = 50
	for next := port; ; next++ {
		address := net.JoinHostPort(host, strconv.Itoa(next))
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
		if err == nil {
			return listener, nil
		}
		if insist || next == port+tries {
			return nil, fmt.Errorf("%w; choose another port with --port", err)
		}
	}
}

// Serve runs until the context ends. It refuses to start where there is neither a project nor a changelog.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer listener.Close()
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	b := &builder{watcher: watch.New(), opener: &s.Opener, location: s.Location, absolute: s.Location.Absolute()}
	defer b.watcher.Close()

	first := b.outcome(ctx, watch.Changes{})
	if _, ok := errors.AsType[noProjectError](first.Err); ok {
		return first.Err
	}
	s.origin = "http://" + listener.Addr().String()
	s.showBuild(first)

	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: time.Minute,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	defer server.Close()
	background.Go(func() { stop(server.Serve(listener)) })
	background.Go(func() { s.checkLayouts(ctx) })
	if err := s.follow(ctx, b); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// follow builds after each change.
func (s *Server) follow(ctx context.Context, b *builder) error {
	for {
		changes, err := b.next(ctx)
		if err != nil {
			return err
		}
		outcome := b.outcome(ctx, changes)
		// The search for a changelog lists folders that are full of other things.
		// A name that comes or goes there, and that no build reads, changes nothing.
		wasRead := changes.Read || slices.ContainsFunc(changes.Paths, b.watcher.Tracks)
		if wasRead || !outcome.isDiscovered() || !s.reported.isDiscovered() {
			s.showBuild(outcome)
		}
	}
}

func (o Outcome) isDiscovered() bool { return o.Site != nil && o.Site.Discovered != nil }
