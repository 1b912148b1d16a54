MATCH (field)<-[:IN_FIELD]-(:Paper)-[:HAS_CONTRIBUTION]->(contribution)-[:HAS_PROBLEM]->(problem)
WHERE toLower(field.label) = toLower(coalesce($field, field.label))
MATCH (contribution)-[:HAS_BENCHMARK]->()
RETURN DISTINCT field.label AS field_name, problem.label AS problem_name
ORDER BY field_name, problem_name
