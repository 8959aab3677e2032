from swarmlab.ui import frame, search_page

with frame.page("Fish"):
    search_page.show(
        "Fish",
        methods=["afsa"],
        opening={"landscape": "rastrigin", "n_fish": 40, "visual": 3.5, "step": 0.5, "crowding": 0.5, "decay": 0.98},
    )
