package workspace

import (
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// inParallel calls job with each number below count, and returns the error of each call. A panic becomes an error.
func inParallel(count int, job func(i int) error) []error {
	errs := make([]error, count)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		group.Go(func() error {
			defer func() {
				cause := recover()
				if cause != nil {
					errs[i] = fmt.Errorf("internal error: %v", cause)
				}
			}()
			errs[i] = job(i)
			return nil
		})
	}
	_ = group.Wait()
	return errs
}
