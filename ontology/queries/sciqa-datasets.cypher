MATCH (problem)<-[:HAS_PROBLEM]-(:Contribution)-[:HAS_BENCHMARK]->()-[:HAS_DATASET]->(dataset)
WHERE toLower(problem.label) = toLower(coalesce($problem, problem.label))
RETURN DISTINCT problem.label AS problem_name, dataset.label AS dataset_name
ORDER BY problem_name, dataset_name
