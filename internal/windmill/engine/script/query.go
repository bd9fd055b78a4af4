package script

import (
	"context"
	"slices"
	"time"

	"aievals/internal/windmill/engine"
)

// Query runs untrusted SQL on one of the world's datatables. A limit that it reaches is the result's Error, and sets
// stopped: the session's datatables are then gone.
func (s *Session) Query(ctx context.Context, datatable, sql string, limit time.Duration) (result engine.QueryResult, stopped bool, err error) {
	result = engine.QueryResult{Datatable: datatable, SQL: sql}
	if !s.hasDatatable(datatable) {
		result.Error = "datatable " + datatable + " not found"
		return result, false, nil
	}
	reply, stopped, err := s.datatables.askWithin(ctx, sqlRequest{Datatable: datatable, SQL: sql}, limit)
	result.Rows, result.Error = reply.Value, reply.Error
	return result, stopped, err
}

func (s *Session) hasDatatable(name string) bool {
	return slices.ContainsFunc(s.world.Datatables, func(table engine.Datatable) bool { return table.Name == name })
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

// Queries runs the queries of the world's datatables. Call it after the artifact has run.
func (s *Session) Queries(ctx context.Context) ([]engine.QueryResult, error) {
	var results []engine.QueryResult
	for _, table := range s.world.Datatables {
		for _, sql := range table.Queries {
			result, _, err := s.Query(ctx, table.Name, sql, queryTimeLimit)
			if err != nil {
				return nil, err
			}
			results = append(results, result)
		}
	}
	return results, nil
}
