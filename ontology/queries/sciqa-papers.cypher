MATCH (paper:Paper)-[:HAS_CONTRIBUTION]->()-[:HAS_BENCHMARK]->()-[:HAS_DATASET]->(dataset)
WHERE toLower(dataset.label) = toLower(coalesce($dataset, dataset.label))
WITH DISTINCT dataset.label AS dataset_name, paper.file AS file, paper.title AS title
RETURN dataset_name, file, title
ORDER BY dataset_name, file, coalesce(title, '')
