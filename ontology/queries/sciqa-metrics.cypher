MATCH (dataset)<-[:HAS_DATASET]-(:Benchmark)-[:HAS_RESULT]->()-[:HAS_METRIC]->(metric)
WHERE toLower(dataset.label) = toLower(coalesce($dataset, dataset.label))
RETURN DISTINCT dataset.label AS dataset_name, metric.label AS metric_name
ORDER BY dataset_name, metric_name
