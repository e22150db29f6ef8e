"""More elements, as in `elements.py`, written after the check's thresholds were set. Model-written."""

CASES = "visuals/evaluation/cases"

LATER_LESSONS = {
    f"{CASES}/jazz-history.md": {
        "steps": [
            "Roots in New Orleans :: Brass bands, ragtime and blues come together",
            "Soloists take centre stage",
            "Swing :: Dance hall music",
            "Bebop :: Faster, and made for listening",
            "Solos based on scales",
        ],
        "events": [
            "1917 :: First jazz recording",
            "1925 :: Armstrong records with the Hot Five",
            "1935 :: Swing era begins",
            "1945 :: Parker and Gillespie record bebop",
            "1959 :: Kind of Blue released",
        ],
        "invented": [
            "Free jazz", "Duke Ellington at the Cotton Club", "Fusion with rock", "Gospel choirs",
            "Radio broadcasts spread the music", "Newport festival", "Saxophone invented", "Cool jazz",
        ],
    },
    f"{CASES}/water-treatment.md": {
        "steps": [
            "Screening :: Grids remove branches and litter",
            "Settling :: Mud sinks in a tank",
            "Filtration :: Sand traps fine particles",
            "Disinfection :: Chlorine kills remaining germs",
            "Water from the river",
            "Safe tap water",
        ],
        "invented": [
            "Coagulation", "Fluoride is added", "Pumping to a reservoir", "Boiling", "Ultraviolet lamps",
            "Reverse osmosis", "Aeration", "Quality testing",
        ],
    },
    f"{CASES}/sql-and-nosql.md": {
        "steps": [
            "SQL :: Tables with rows and columns",
            "NoSQL :: Documents or key-value pairs",
            "Fixed schema",
            "Flexible schema",
            "Vertical scaling on a bigger server",
            "Spreads across many servers",
            "Banking and stock control",
            "Catalogues and feeds",
        ],
        "invented": [
            "ACID transactions", "Joins", "Eventual consistency", "MongoDB", "Graph databases",
            "Query language", "Sharding", "Backups",
        ],
    },
    f"{CASES}/build-pipeline.md": {
        "steps": [
            "Commit pushed",
            "Checkout :: Copy the source to a clean machine",
            "Compile :: Turn source into a program",
            "Test :: Automated tests find faults",
            "Package :: Bundle the program with its libraries",
            "Deploy :: Install on customer servers",
        ],
        "invented": [
            "Linting", "Code review", "Security scan", "Rollback", "Staging environment", "Monitoring",
            "Notify the team", "Docker image",
        ],
    },
}  # fmt: skip
