MATCH (:Contribution)-[:HAS_BENCHMARK]->(benchmark)-[:HAS_DATASET]->(dataset)
WHERE toLower(dataset.label) = toLower(coalesce($dataset, dataset.label))
MATCH (benchmark)-[:HAS_RESULT]->(result)-[:HAS_METRIC]->(metric)
RETURN dataset.label AS dataset_name, metric.label AS metric_name, max(result.score) AS score
ORDER BY dataset_name, metric_name
