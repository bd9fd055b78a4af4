package script

import (
	"context"
	"errors"
	"slices"
	"time"

	"aievals/internal/engine"
)

// Query runs untrusted SQL on one of the world's datatables. A limit that it reaches is the result's Error, and sets
// stopped: the session's datatables are then gone.
func (s *Session) Query(ctx context.Context, datatable, sql string, limit time.Duration) (result engine.QueryResult, stopped bool, err error) {
	result = engine.QueryResult{Datatable: datatable, SQL: sql}
	if !slices.ContainsFunc(s.world.Datatables, func(table engine.Datatable) bool { return table.Name == datatable }) {
		result.Error = "datatable " + datatable + " not found"
		return result, false, nil
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	reply, err := s.datatables.ask(limited, sqlRequest{Datatable: datatable, SQL: sql})
	if ctx.Err() != nil {
		return result, true, context.Cause(ctx)
	}
	if capped, ok := errors.AsType[*failure](err); ok {
		result.Error = capped.Error()
		return result, true, nil
	}
	result.Rows, result.Error = reply.Value, reply.Error
	return result, false, err
}

// SetUpDatatables runs the Setup of the world's datatables, up to the first that fails.
func (s *Session) SetUpDatatables(ctx context.Context) (failure string, err error) {
	for _, table := range s.world.Datatables {
		for _, setup := range table.Setup {
			result, _, err := s.Query(ctx, table.Name, setup.SQL, engine.DefaultTimeLimit)
			if err != nil || result.Error != "" {
				return setup.Name + ": " + result.Error, err
			}
		}
	}
	return "", nil
}
