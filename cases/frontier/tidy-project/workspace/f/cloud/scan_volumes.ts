const projects: Record<string, unknown[]> = {
  atlas: [{ id: "v1", used_by: null, tags: [] }, { id: "v2", used_by: "web", tags: [] }, { id: "v3", used_by: null, tags: ["prod", "keep"] }, { id: "v4", used_by: "old", tags: [] }, { id: "v5", used_by: null, tags: ["keeper"] }],
  delta: [{ id: "v6", used_by: "web", tags: [] }],
  echo: [],
  held: [],
  locked: [{ id: "stuck", used_by: null, tags: [] }, { id: "v7", used_by: null, tags: [] }],
};

export function main(project: string) {
  return { count: projects[project].length, results: projects[project] };
}
