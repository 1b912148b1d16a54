MATCH (model)<-[:HAS_MODEL]-(:Contribution)-[:HAS_BENCHMARK]->()-[:HAS_DATASET]->(dataset)
WHERE toLower(dataset.label) = toLower(coalesce($dataset, dataset.label))
RETURN DISTINCT dataset.label AS dataset_name, model.label AS model_name
ORDER BY dataset_name, model_name
