from swarmlab.ui import frame, search_page

with frame.page("Fish"):
    search_page.show(
        "Fish",
        methods=["afsa"],
        opening={"landscape": "ackley", "n_fish": 40, "visual": 14.0, "step": 2.0, "crowding": 0.3, "decay": 0.98},
    )
