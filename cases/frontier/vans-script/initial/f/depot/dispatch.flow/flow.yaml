summary: Send out a depot's vans
schema:
  type: object
  required: [depot]
  properties:
    depot: {type: string}
value:
  modules:
    - id: vans
      value:
        type: script
        path: f/depot/list_vans
        input_transforms:
          depot: {type: javascript, expr: flow_input.depot}
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.vans}
        skip_failures: false
        modules:
          - id: cooling
            value:
              type: branchone
              branches:
                - expr: flow_input.iter.value.chilled
                  modules:
                    - id: precool
                      value:
                        type: script
                        path: f/depot/precool
                        input_transforms:
                          van: {type: javascript, expr: flow_input.iter.value.id}
                      continue_on_error: true
              default: []
          - id: parcels
            value:
              type: forloopflow
              iterator: {type: javascript, expr: flow_input.iter.value.parcels}
              skip_failures: true
              modules:
                - id: load
                  value:
                    type: script
                    path: f/depot/load
                    input_transforms:
                      van: {type: javascript, expr: flow_input.iter_parent.value.id}
                      parcel: {type: javascript, expr: flow_input.iter.value}
                      count_so_far: {type: javascript, expr: 'previous_result?.count ?? 0'}
                  continue_on_error: true
            stop_after_if:
              expr: '!result.room_left'
              skip_if_stopped: false
          - id: route
            value:
              type: script
              path: f/depot/plan_route
              input_transforms:
                van: {type: javascript, expr: flow_input.iter.value.id}
          - id: release
            value:
              type: script
              path: f/depot/release
              input_transforms:
                van: {type: javascript, expr: flow_input.iter.value.id}
                route: {type: javascript, expr: results.route.route}
                count: {type: javascript, expr: 'results.load?.count ?? results.parcels.length'}
                degrees: {type: javascript, expr: 'results.precool?.degrees ?? null'}
      stop_after_all_iters_if:
        expr: result.filter(r => r.van).length < 2
        skip_if_stopped: false
    - id: report
      value:
        type: script
        path: f/depot/report
        input_transforms:
          depot: {type: javascript, expr: flow_input.depot}
          left: {type: javascript, expr: 'results.each.map(r => r.van ?? null)'}
